package dev.decant.options;

import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a delimiter, given as itself or, since some are hard to type in a shell, by name or code. */
final class DelimiterConverter implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> "\t";
            case "space" -> " ";
            case "spaces", "whitespace", "\\s+", " +" -> ReadOptions.ANY_SPACES;
            case "comma" -> ",";
            case "semicolon" -> ";";
            case "pipe" -> "|";
            default -> literal(text);
        };
    }

    /** A word is more likely a misspelt name than what stands between the cells. */
    private static String literal(String written) {
        String text = written.matches("(?i)(0x|\\\\x|\\\\u00)[0-7]?\\p{XDigit}")
                ? Character.toString(Integer.parseInt(written.replaceFirst("(?i).*[xu]", ""), 16))
                : written;
        if (!text.matches("[^\"\r\n\0]+") || text.matches("\\\\\\w+|\\w{2,}(?<=\\p{Alnum})")) {
            throw new TypeConversionException("'" + written + "' cannot be a delimiter: give its characters, other than"
                    + " a quote or a line end, or tab, space, spaces, comma, semicolon, pipe, or a code such as 0x1f");
        }
        return text;
    }
}
