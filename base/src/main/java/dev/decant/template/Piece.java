package dev.decant.template;

/** A stretch of a template once its placeholders are looked up, before any encoding. */
record Piece(Kind kind, String text) {
    enum Kind {
        /** Written in the template itself. */
        LITERAL,
        /** Written in a variable or a date format, where a slash separates folders. */
        VARIABLE,
        /** A value of {@code each}, which is data through and through. */
        VALUE,
        /** From the environment; the text is the name of the variable, until it is encoded. */
        SECRET
    }
}
