package dev.decant.project;

import dev.decant.options.ChartOptions;
import dev.decant.options.TableOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells the flags in a message as the keys of the project file, for a reader who edits that. */
public final class KeyWording {
    private static final Map<String, OptionKey> KEYS = allKeys();

    /** A command with its arguments, or the alternative to vars, which keep their flags; or a flag and the word that may be its value. */
    private static final Pattern FLAG = Pattern.compile("\\bdecant [a-z]+(?: [^\\s,;]+)*?(?=[,;]| and | or |$)"
            + "|pass --var \\S+"
            + "|(?<![\\w-])--([a-z][a-z-]*)(?:[ =]('[^']*'|\"[^\"]*\"|[^\\s;()]*[^\\s,;()]))?");

    private static final Pattern PLAIN_WORD = Pattern.compile("[a-z]+:?|--.*");

    private KeyWording() {}

    /** So "add --mode merge and its --key" becomes "add `mode: merge` and its `key`". */
    public static String of(String message) {
        return FLAG.matcher(message).replaceAll(flag -> Matcher.quoteReplacement(respell(flag)));
    }

    private static String respell(MatchResult flag) {
        String name = flag.group(1);
        if (name == null) {
            return flag.group();
        }
        String next = Objects.requireNonNullElse(flag.group(2), "");
        String rest = of(flag.group().substring("--".length() + name.length()));
        if (name.equals("rebuild")) {
            return "decant run --rebuild" + rest;
        }
        if (name.equals("var")) {
            return next.contains("=") ? quoted("vars", asMap(next)) : "`vars`" + rest;
        }
        OptionKey key = KEYS.get(name);
        if (key == null) {
            return "--" + name + rest;
        }
        if (key.isSwitch()) {
            return quoted(name, "true") + rest;
        }
        boolean isValue = key.choices().contains(next)
                || (!next.isEmpty() && !PLAIN_WORD.matcher(next).matches());
        return isValue ? quoted(name, key.takesPairs() ? asMap(next) : asScalar(next)) : "`" + name + "`" + rest;
    }

    private static String asMap(String pair) {
        String[] parts = pair.replaceAll("^'|'$", "").split("[=:] ?", 2);
        return parts.length == 2 ? "{" + asScalar(parts[0]) + ": " + asScalar(parts[1]) + "}" : asScalar(pair);
    }

    /** YAML would take some first characters for its own. */
    private static String asScalar(String value) {
        return value.matches("[*&!%@#{\\[|>,].*") ? "'" + value + "'" : value;
    }

    private static String quoted(String key, String value) {
        return "`" + key + ": " + value + "`";
    }

    private static Map<String, OptionKey> allKeys() {
        Map<String, OptionKey> keys = new HashMap<>(OptionKey.allOf(new ChartOptions()));
        keys.putAll(OptionKey.allOf(new TableOptions()));
        keys.put(ProjectMemory.KEY, ProjectMemory.key());
        return keys;
    }
}
