package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;

/**
 * Binds an ordinary command line from a {@link FlagIndex}, since picocli takes as long to read a command's annotations
 * as a small load takes to run. It gives up on any line that is wrong or unusual, so picocli remains the rule, and
 * words every complaint.
 */
final class QuickBinder {
    /** Stands in the index for the position of all further operands. */
    static final String REST = "*";

    private final Map<String, Flag> flags = new HashMap<>();

    private record Flag(String path, boolean needsValue, String split, String converter) {}

    /** A value for a field, or for its list or map. */
    private record Assignment(Object owner, Field field, Object value) {}

    QuickBinder(String index) {
        for (String line : index.split("\n", 0)) {
            String[] cells = line.split("\t", -1);
            flags.put(cells[0], new Flag(cells[1], !cells[2].equals("0"), cells[3], cells[4]));
        }
    }

    /** As {@link #bind}, with the index that the installation has for the command, if any. */
    static boolean bindAsInstalled(Object command, List<String> arguments) {
        String home = System.getProperty("decant.home");
        if (home == null) {
            return false;
        }
        try (InputStream index =
                new FileInputStream(home + "/lib/flags/" + command.getClass().getName())) {
            return new QuickBinder(new String(index.readAllBytes(), UTF_8)).bind(command, arguments);
        } catch (IOException noIndex) {
            return false;
        }
    }

    /** Tells whether it bound the arguments. If not, the command is unchanged. */
    @SuppressWarnings("unchecked") // The index has only lists and maps of strings.
    boolean bind(Object command, List<String> arguments) {
        try {
            List<Assignment> assignments = read(command, arguments);
            if (assignments == null) {
                return false;
            }
            for (Assignment assignment : assignments) {
                Object held = assignment.field.get(assignment.owner);
                if (held instanceof List) {
                    ((List<String>) held).addAll((List<String>) assignment.value);
                } else if (held instanceof Map) {
                    ((Map<String, String>) held).putAll((Map<String, String>) assignment.value);
                } else {
                    assignment.field.set(assignment.owner, assignment.value);
                }
            }
            return true;
        } catch (ReflectiveOperationException staleIndex) {
            throw new IllegalStateException(staleIndex);
        }
    }

    private @Nullable List<Assignment> read(Object command, List<String> arguments)
            throws ReflectiveOperationException {
        List<Assignment> assignments = new ArrayList<>();
        Set<String> given = new HashSet<>();
        int operands = 0;
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            int equals = word.startsWith("--") ? word.indexOf('=') : -1;
            Flag flag = isFlag(word)
                    ? flags.get(equals < 0 ? word : word.substring(0, equals))
                    : flags.getOrDefault(Integer.toString(operands++), flags.get(REST));
            if (flag == null || (equals >= 0 && !flag.needsValue)) {
                return null;
            }
            String text = word;
            if (equals >= 0) {
                text = word.substring(equals + 1);
            } else if (isFlag(word)) {
                text = !flag.needsValue ? "true" : rest.hasNext() ? rest.next() : "";
            }
            Assignment assignment = text.isEmpty() || isFlag(text) ? null : assignment(command, flag, text);
            if (assignment == null || (!given.add(flag.path) && !isCollection(assignment.field.getType()))) {
                return null;
            }
            assignments.add(assignment);
        }
        Flag next = flags.getOrDefault(Integer.toString(operands), flags.get(REST));
        return next != null && next.needsValue && !given.contains(next.path) ? null : assignments;
    }

    private static boolean isFlag(String word) {
        return word.length() > 1 && word.charAt(0) == '-';
    }

    private static boolean isCollection(Class<?> type) {
        return type == List.class || type == Map.class;
    }

    private static @Nullable Assignment assignment(Object command, Flag flag, String text)
            throws ReflectiveOperationException {
        String[] names = flag.path.split("\\.", 0);
        Object owner = command;
        for (int index = 0; index < names.length - 1; index++) {
            owner = field(owner.getClass(), names[index]).get(owner);
        }
        Field field = field(owner.getClass(), names[names.length - 1]);
        try {
            Object value = convert(text, field.getType(), flag);
            return value == null ? null : new Assignment(owner, field, value);
        } catch (Exception wrongValue) {
            return null;
        }
    }

    private static Field field(Class<?> type, String name) {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name)) {
                field.setAccessible(true);
                return field;
            }
        }
        return field(Objects.requireNonNull(type.getSuperclass()), name);
    }

    private static @Nullable Object convert(String text, Class<?> type, Flag flag) throws Exception {
        if (!flag.converter.isEmpty()) {
            Constructor<?> converter = Class.forName(flag.converter).getDeclaredConstructor();
            converter.setAccessible(true);
            return ((ITypeConverter<?>) converter.newInstance()).convert(text);
        } else if (type == String.class) {
            return text;
        } else if (type == boolean.class) {
            return true;
        } else if (type == int.class || type == Integer.class) {
            return Integer.valueOf(text);
        } else if (type == long.class) {
            return Long.valueOf(text);
        } else if (type == Path.class) {
            return Path.of(text);
        } else if (type.isEnum()) {
            return constant(type, text);
        } else if (type == List.class && flag.split.isEmpty()) {
            return List.of(text);
        }
        // Picocli has rules of its own for quotes and backslashes in what it splits.
        if (!isCollection(type) || text.contains("\"") || text.contains("\\")) {
            return null;
        } else if (type == List.class) {
            return List.of(text.split(flag.split, 0));
        }
        String[] pair = text.split("=", 2);
        return pair.length == 2 && flag.split.isEmpty() ? Map.of(pair[0], pair[1]) : null;
    }

    private static @Nullable Object constant(Class<?> type, String name) {
        for (Object constant : type.getEnumConstants()) {
            if (constant.toString().equals(name)) {
                return constant;
            }
        }
        return null;
    }
}
