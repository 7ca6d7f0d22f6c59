package dev.decant.jq.syntax;

/** One word of a program. The text of a field, variable or format lacks its sigil. */
record Token(Type type, String text, Span span) {

    enum Type {
        NAME,
        KEYWORD,
        FIELD,
        VARIABLE,
        FORMAT,
        NUMBER,
        SYMBOL,
        INVALID,
        END
    }

    boolean is(String word) {
        return (type == Type.SYMBOL || type == Type.KEYWORD) && text.equals(word);
    }

    /** The token's name in an error, as jq spells it. */
    String description() {
        return switch (type) {
            case NAME -> "IDENT";
            case FIELD -> "FIELD";
            case VARIABLE -> "BINDING";
            case FORMAT -> "FORMAT";
            case NUMBER -> "LITERAL";
            case INVALID -> "INVALID_CHARACTER";
            case END -> "end of file";
            case KEYWORD, SYMBOL -> is("\"") ? "QQSTRING_START" : quoted(text);
        };
    }

    static String quoted(String word) {
        return word.length() == 1 ? "'" + word + "'" : word;
    }
}
