package dev.decant.typing;

/** What a cell can be read as, a bit for each finding. A column's cells add up by {@code |}. */
final class Traits {
    static final int NUMBER = 1;
    static final int TIME = 1 << 1;
    static final int BOOLEAN = 1 << 2;
    static final int NOT_NUMBER = 1 << 3;
    static final int NOT_TIME = 1 << 4;
    static final int NOT_BOOLEAN = 1 << 5;

    /** Nothing but blanks, or a word such as {@code NA}: text among text, and otherwise null. */
    static final int BLANK = 1 << 6;

    static final int NULL_WORD = 1 << 7;
    static final int ARRAY = 1 << 8;
    static final int OBJECT = 1 << 9;
    static final int EMPTY_OBJECT = 1 << 10;

    /** Digits that are no quantity, such as {@code 007} or {@code +34600111222}. */
    static final int CODE = 1 << 11;

    /** Written with a decimal mark or an exponent, though it may be whole. */
    static final int FRACTIONAL = 1 << 12;

    static final int NOT_WHOLE = 1 << 13;
    static final int PAST_LONG = 1 << 14;
    static final int PAST_DOUBLE = 1 << 15;

    /** A number only if the decimal mark is a point, or only if it is a comma. */
    static final int POINT_ONLY = 1 << 16;

    static final int COMMA_ONLY = 1 << 17;

    /** A number under either decimal mark, and a different one: {@code 1.613}, and {@code 6,718}. */
    static final int LONE_POINT = 1 << 18;

    static final int LONE_COMMA = 1 << 19;

    /** Thousands grouped by points, unless it is an IP address. */
    static final int DOTTED_QUAD = 1 << 20;

    static final int DATE = 1 << 21;
    static final int TIMESTAMP = 1 << 22;
    static final int TIMESTAMPTZ = 1 << 23;
    static final int DAY_FIRST_ONLY = 1 << 24;
    static final int MONTH_FIRST_ONLY = 1 << 25;
    static final int EITHER_ORDER = 1 << 26;
    static final int SHORT_YEAR = 1 << 27;
    static final int PAST_MICROSECONDS = 1 << 28;
    static final int INFINITE = 1 << 29;

    static final int FAMILIES = NUMBER | TIME | BOOLEAN;
    static final int EITHER_MARK = LONE_POINT | LONE_COMMA;
    static final int MARKS = POINT_ONLY | COMMA_ONLY | EITHER_MARK;
    static final int ORDERS = DAY_FIRST_ONLY | MONTH_FIRST_ONLY | EITHER_ORDER;
    static final int NESTED = ARRAY | OBJECT | EMPTY_OBJECT;

    /** All that a scan for numbers can find. */
    static final int OF_NUMBERS =
            NUMBER | CODE | FRACTIONAL | NOT_WHOLE | PAST_LONG | PAST_DOUBLE | MARKS | DOTTED_QUAD | INFINITE;

    /** A value that is none of the families. */
    static final int OTHER = NOT_NUMBER | NOT_TIME | NOT_BOOLEAN;

    private Traits() {}

    /** Adds a bit for each family that a value is not of. */
    static int complete(int traits) {
        return traits | (~traits & FAMILIES) * NOT_NUMBER;
    }

    static boolean any(int traits, int wanted) {
        return (traits & wanted) != 0;
    }
}
