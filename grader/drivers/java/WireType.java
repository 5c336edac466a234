package pathgrader;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A type of the protocol. Converts between its values and the Java types that the student chose. */
final class WireType {
    /** A Java type or value that this wire type has no conversion for. */
    static final class ConversionException extends Exception {
        private static final long serialVersionUID = 1;

        ConversionException(String description) {
            super(description);
        }
    }

    private final String name;
    /** Null unless this is a list or a grid. */
    private final WireType itemType;

    WireType(String text) {
        name = text;
        itemType = switch (text) {
            case "grid<int>" -> new WireType("list<int>");
            case "grid<char>" -> new WireType("string");
            default -> text.startsWith("list<") ? new WireType(text.substring("list<".length(), text.length() - 1)) : null;
        };
    }

    Object readValue(Wire wire, Type target) throws ConversionException {
        if (target instanceof WildcardType wildcard) {
            return readValue(wire, wildcard.getUpperBounds()[0]);
        }
        if (itemType != null) {
            return itemType.readItems(wire, wire.readInt(), target);
        }
        switch (name) {
            case "square-grid":
                int side = wire.readInt();
                return wire.readMatrix(side, side);
            case "cell":
                return new WireType("int").readItems(wire, 2, target);
            case "string":
                if (target == String.class) {
                    return wire.readText();
                }
                if (target == char[].class) {
                    return wire.readText().toCharArray();
                }
                break;
            default:
                boolean isInt = name.equals("int");
                if (isInt && (target == int.class || target == Integer.class)) {
                    return wire.readInt();
                }
                if (isInt && (target == long.class || target == Long.class)) {
                    return (long) wire.readInt();
                }
                if (target == double.class || target == Double.class) {
                    return isInt ? wire.readInt() : wire.readReal();
                }
        }
        throw new ConversionException("a parameter uses " + target.getTypeName() + " for a value of type " + name);
    }

    /** Reads `count` values of this type into an array or a list. */
    private Object readItems(Wire wire, int count, Type target) throws ConversionException {
        if (target == int[].class && name.equals("int")) {
            return wire.readMatrix(1, count)[0];
        }
        if (target instanceof Class<?> arrayClass && arrayClass.isArray()) {
            Object array = Array.newInstance(arrayClass.getComponentType(), count);
            for (int index = 0; index < count; index++) {
                Array.set(array, index, readValue(wire, arrayClass.getComponentType()));
            }
            return array;
        }
        if (target instanceof ParameterizedType generic && ((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class)) {
            List<Object> list = new ArrayList<>(count);
            for (int index = 0; index < count; index++) {
                list.add(readValue(wire, generic.getActualTypeArguments()[0]));
            }
            return list;
        }
        throw new ConversionException("a parameter uses " + target.getTypeName() + " for an array or a List");
    }

    void writeValue(Wire wire, Object value) throws ConversionException, ReflectiveOperationException {
        boolean isInteger = value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
        if (itemType != null) {
            List<?> items = listItems(value);
            wire.writeInt(items.size());
            for (Object item : items) {
                itemType.writeValue(wire, item);
            }
        } else if (name.equals("cell")) {
            for (Object coordinate : listComponents(value, 2)) {
                new WireType("int").writeValue(wire, coordinate);
            }
        } else if (name.equals("int") && isInteger && ((Number) value).longValue() == ((Number) value).intValue()) {
            wire.writeInt(((Number) value).intValue());
        } else if (name.equals("float") && value instanceof Number number) {
            wire.writeReal(number.doubleValue());
        } else if (name.equals("string") && value instanceof char[] characters) {
            wire.writeText(new String(characters));
        } else if (name.equals("string") && value instanceof CharSequence
                || name.equals("label") && (isInteger || value instanceof CharSequence || value instanceof Character || value instanceof Enum)) {
            wire.writeText(value.toString());
        } else {
            throw createResultException(value, "a value of type " + name);
        }
    }

    private static List<?> listItems(Object value) throws ConversionException {
        List<Object> items = new ArrayList<>();
        if (value instanceof Iterable<?> iterable) {
            for (Object item : iterable) {
                items.add(item);
            }
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(Array.get(value, index));
            }
        } else {
            throw createResultException(value, "an array or a List");
        }
        return items;
    }

    /** The `count` items of an array or a list, or the fields of a record, a map entry or the student's own class. */
    static List<?> listComponents(Object value, int count) throws ConversionException, ReflectiveOperationException {
        List<Object> components = new ArrayList<>();
        if (value instanceof Map.Entry<?, ?> entry) {
            components.addAll(Arrays.asList(entry.getKey(), entry.getValue()));
        } else if (value == null || value instanceof Iterable || value.getClass().isArray()) {
            components.addAll(listItems(value));
        } else {
            for (Field field : value.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && field.trySetAccessible()) {
                    components.add(field.get(value));
                }
            }
        }
        if (components.size() != count) {
            throw createResultException(value, "a value with " + count + " components");
        }
        return components;
    }

    private static ConversionException createResultException(Object value, String expected) {
        String actual = value == null ? "null" : "a value of class " + value.getClass().getSimpleName();
        return new ConversionException("your result has " + actual + " in place of " + expected);
    }
}
