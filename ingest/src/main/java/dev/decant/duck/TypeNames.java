package dev.decant.duck;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works on the names of DuckDB's types, which spell out what lists, structs and maps hold. */
public final class TypeNames {
    private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION).*|VARIANT|.*]");

    private TypeNames() {}

    public static boolean isNested(String type) {
        return NESTED.matcher(type).matches();
    }

    public static boolean isStruct(String type) {
        return type.startsWith("STRUCT(") && type.endsWith(")");
    }

    /** Replaces a type at any depth, and leaves alone the names of fields and the values of enums. */
    public static String replace(String type, String regex, String replacement) {
        return Pattern.compile("\"[^\"]*\"|'[^']*'|\\b(?:" + regex + ")(?=[,)\\[]|$)")
                .matcher(type)
                .replaceAll(match -> Character.isLetter(match.group().charAt(0))
                        ? replacement
                        : Matcher.quoteReplacement(match.group()));
    }
}
