package dev.decant.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A cell as its sheet's XML has it. It is filled anew for each. */
final class SavedCell {
    /** What its text means. */
    enum Type {
        NUMBER,
        /** The number of a text that the workbook holds once. */
        SHARED,
        BOOLEAN,
        FORMULA_TEXT,
        TEXT;

        static Type of(String attribute) {
            return switch (attribute) {
                case "", "n" -> NUMBER;
                case "s" -> SHARED;
                case "b" -> BOOLEAN;
                case "str" -> FORMULA_TEXT;
                default -> TEXT;
            };
        }
    }

    /** Counted from 1; 0 if the cell does not say. */
    int column;

    int style;
    Type type = Type.NUMBER;
    boolean isFormula;

    /** Holds the text of its value, if it has one. */
    byte @Nullable [] bytes;

    int from;
    int to;

    void clear() {
        column = 0;
        style = 0;
        type = Type.NUMBER;
        isFormula = false;
        bytes = null;
        from = 0;
        to = 0;
    }

    void setText(String text) {
        bytes = text.getBytes(UTF_8);
        from = 0;
        to = bytes.length;
    }

    String text() {
        return bytes == null ? "" : new String(bytes, from, to - from, UTF_8);
    }
}
