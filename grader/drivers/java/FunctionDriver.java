package pathgrader;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Calls the declared function, whose signature is in the environment. */
final class FunctionDriver implements Driver {
    private static final int NULL = -1;
    private static final int EMPTY = 0;

    private final String[] returnKinds = System.getenv("GRADER_RETURNS").split(" ");
    private final WireType[] componentTypes = new WireType[returnKinds.length];
    private WireType[] parameterTypes;
    private Type[] javaParameterTypes;
    private Method method;

    @Override
    public void load(StudentCode code) throws ReflectiveOperationException {
        // The grader has selected the overload, by its name and its parameters' descriptors.
        String selectedSignature = System.getenv("GRADER_JAVA_METHOD");
        for (Method candidate : Class.forName(code.mainClass, true, code).getDeclaredMethods()) {
            StringBuilder signature = new StringBuilder(candidate.getName()).append('(');
            for (Class<?> parameterClass : candidate.getParameterTypes()) {
                signature.append(parameterClass.descriptorString());
            }
            if (selectedSignature.startsWith(signature.append(')').toString())) {
                method = candidate;
            }
        }
        method.setAccessible(true);
        javaParameterTypes = method.getGenericParameterTypes();
        String[] parameters = System.getenv("GRADER_PARAMETERS").split(" ");
        parameterTypes = new WireType[javaParameterTypes.length];
        for (int index = 0; index < parameterTypes.length; index++) {
            parameterTypes[index] = new WireType(parameters[index].split(":")[1]);
        }
        for (int index = 0; index < returnKinds.length; index++) {
            componentTypes[index] = new WireType(switch (returnKinds[index]) {
                case "moves" -> "string";
                case "move-list" -> "list<label>";
                case "path" -> "list<" + System.getenv("GRADER_POSITION") + ">";
                default -> "float";
            });
        }
    }

    @Override
    public void answer(Wire wire) throws ReflectiveOperationException, Mismatch {
        try {
            Object[] arguments = new Object[parameterTypes.length];
            for (int index = 0; index < arguments.length; index++) {
                arguments[index] = parameterTypes[index].readValue(wire, javaParameterTypes[index]);
            }
            writeResult(wire, unwrapOptional(method.invoke(null, arguments)));
        } catch (WireType.ConversionException error) {
            throw new Mismatch(error.getMessage() + "; expected `" + System.getenv("GRADER_DECLARATION") + "`");
        }
    }

    private void writeResult(Wire wire, Object result) throws WireType.ConversionException, ReflectiveOperationException {
        boolean isTuple = returnKinds.length > 1 && result != null && !(result instanceof Optional);
        List<?> components = isTuple ? WireType.listComponents(result, returnKinds.length) : null;
        for (int index = 0; index < returnKinds.length; index++) {
            Object component = isTuple ? unwrapOptional(components.get(index)) : result;
            if (component == null || component instanceof Optional) {
                wire.writeInt(component == null ? NULL : EMPTY);
                continue;
            }
            if (returnKinds[index].equals("cost")) {
                wire.writeInt(1);
            }
            componentTypes[index].writeValue(wire, component);
        }
    }

    /** The content of any kind of optional, or `Optional.empty()` if it has none. Other values are unchanged. */
    private static Object unwrapOptional(Object value) {
        if (value instanceof OptionalInt optional) {
            return optional.isPresent() ? optional.getAsInt() : Optional.empty();
        }
        if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? optional.getAsLong() : Optional.empty();
        }
        if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? optional.getAsDouble() : Optional.empty();
        }
        return value instanceof Optional<?> optional && optional.isPresent() ? optional.get() : value;
    }
}
