package dev.decant.options;

import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a delimiter, given as itself or, since some are hard to type in a shell, by name. */
final class DelimiterConverter implements ITypeConverter<Character> {
    @Override
    public Character convert(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "space" -> ' ';
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "pipe" -> '|';
            default -> literal(text);
        };
    }

    private static char literal(String text) {
        if (text.length() != 1 || text.charAt(0) > 127 || "\"\r\n\0".contains(text)) {
            throw new TypeConversionException("'" + text + "' cannot be a delimiter: give one ASCII character"
                    + " other than a quote or a line end, or tab, space, comma, semicolon or pipe"
                    + (text.length() > 1 ? "; a longer one is cut by --format lines --jq '.c1 | split(\"...\")'" : ""));
        }
        return text.charAt(0);
    }
}
