package pathgrader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.StringJoiner;

/**
 * A constructor, method or field of a student's class. It is looked up when first used, so a changed
 * signature fails only the cases that need it.
 */
final class Member {
    private final Class<?> owner;
    private final String name;
    private final Class<?>[] arguments;
    private Executable executable;
    private Field field;

    /** A constructor has no name. */
    Member(Class<?> owner, String name, Class<?>... arguments) {
        this.owner = owner;
        this.name = name;
        this.arguments = arguments;
    }

    Object create(Object... values) throws ReflectiveOperationException, Mismatch {
        if (Modifier.isAbstract(owner.getModifiers())) {
            throw new Mismatch(owner.getSimpleName() + " is abstract, so it cannot be made");
        }
        return ((Constructor<?>) executable()).newInstance(values);
    }

    /** The target of a static method is null. */
    Object call(Object target, Object... values) throws ReflectiveOperationException, Mismatch {
        Method method = (Method) executable();
        if (target == null && !Modifier.isStatic(method.getModifiers())) {
            throw new Mismatch(owner.getSimpleName() + "." + name + " must be static, as in the starter");
        }
        return method.invoke(target, values);
    }

    boolean isField() {
        for (Class<?> type = owner; field == null && type != null; type = type.getSuperclass()) {
            for (Field declared : type.getDeclaredFields()) {
                if (declared.getName().equals(name)) {
                    declared.setAccessible(true);
                    field = declared;
                }
            }
        }
        return field != null;
    }

    Field field() throws Mismatch {
        if (field == null && !isField()) {
            throw new Mismatch(owner.getSimpleName() + " has no field " + name + "; keep the starter's names");
        }
        return field;
    }

    private Executable executable() throws Mismatch {
        if (executable == null) {
            Executable best = null;
            for (Class<?> type = owner; type != null; type = name == null ? null : type.getSuperclass()) {
                for (Executable candidate : name == null ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
                    if ((name == null || candidate.getName().equals(name)) && fit(candidate) > fit(best)) {
                        best = candidate;
                    }
                }
            }
            if (best == null) {
                throw missing();
            }
            best.setAccessible(true);
            executable = best;
        }
        return executable;
    }

    /** 0 if it cannot take the arguments; more, the more of its parameters have their very types. */
    private int fit(Executable candidate) {
        if (candidate == null || candidate.getParameterCount() != arguments.length) {
            return 0;
        }
        int fit = 1;
        Class<?>[] parameters = candidate.getParameterTypes();
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i] == arguments[i]) {
                fit++;
            } else if (!parameters[i].isAssignableFrom(arguments[i]) && !(parameters[i] == double.class && arguments[i] == int.class)) {
                return 0;
            }
        }
        return fit;
    }

    private Mismatch missing() {
        StringJoiner signature = new StringJoiner(", ", name == null ? "constructor (" : "method " + name + "(", ")");
        for (Class<?> argument : arguments) {
            signature.add(argument.getSimpleName());
        }
        return new Mismatch(owner.getSimpleName() + " has no " + signature + "; keep the starter's signatures");
    }
}
