package dev.decant.format.xlsx;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a cell's number format makes of its number. A workbook has no other way to mark a date. */
enum NumberStyle {
    NUMBER,
    /** Digits with leading zeros, as for postal codes. */
    PADDED,
    DATE,
    DATE_TIME,
    TIME,
    DURATION;

    static NumberStyle of(int id, @Nullable String format) {
        if (format == null || id < 164) {
            NumberStyle builtIn = builtIn(id);
            if (format == null || builtIn != NUMBER) {
                return builtIn;
            }
        }
        if (format.matches("00+")) {
            return PADDED;
        }
        String symbols = format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|general|e[-+]", "");
        if (symbols.matches(".*\\[(h+|m+|s+)].*")) {
            return DURATION;
        }
        symbols = symbols.replaceAll("\\[[^\\]]*]|am/pm|a/p", "");
        boolean time = symbols.matches(".*[hs].*");
        boolean date = symbols.matches(".*[yd].*") || (!time && symbols.contains("m"));
        if (date) {
            return time ? DATE_TIME : DATE;
        }
        return time ? TIME : NUMBER;
    }

    /** The formats that have only a number; those from 27 on are East Asian and Thai. */
    private static NumberStyle builtIn(int id) {
        return switch (id) {
            case 14,
                    15,
                    16,
                    17,
                    27,
                    28,
                    29,
                    30,
                    31,
                    34,
                    35,
                    36,
                    50,
                    51,
                    52,
                    53,
                    54,
                    55,
                    56,
                    57,
                    58,
                    71,
                    72,
                    73,
                    74,
                    81 -> DATE;
            case 22, 77 -> DATE_TIME;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> TIME;
            case 46, 79 -> DURATION;
            default -> NUMBER;
        };
    }
}
