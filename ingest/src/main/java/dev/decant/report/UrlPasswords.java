package dev.decant.report;

import java.util.List;
import java.util.regex.Pattern;

/** Finds the passwords that URLs carry, as {@code user:password@host} or as a {@code password} parameter. */
public final class UrlPasswords {
    private static final Pattern AFTER_USER = Pattern.compile("(://[^/?#:\\s]*+):([^/?#\\s]*)@");
    private static final Pattern AS_PARAMETER = Pattern.compile("([?&]password=)([^&#\\s]+)", Pattern.CASE_INSENSITIVE);

    private UrlPasswords() {}

    /** Returns the passwords in the text, as they are written. */
    public static List<String> in(String text) {
        return List.of(AFTER_USER, AS_PARAMETER).stream()
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(match -> match.group(2))
                .toList();
    }

    /** Returns the text without them. */
    public static String remove(String text) {
        if (!text.contains("://")) {
            return text;
        }
        return AS_PARAMETER.matcher(AFTER_USER.matcher(text).replaceAll("$1@")).replaceAll("$1***");
    }
}
