package dev.decant.source.extract;

/** How a value is written in an extract. Up to {@link #JSONB}, these are PostgreSQL's binary forms. */
public enum ValueEncoding {
    BOOLEAN,
    /** Of two, four or eight bytes. */
    INTEGER,
    /** Of four or eight bytes. */
    FLOAT,
    NUMERIC,
    DATE,
    TIME,
    TIMESTAMP,
    UUID,
    BYTES,
    TEXT,
    JSON,
    JSONB,
    /** A 32-bit float, as a double. */
    SINGLE,
    /** A decimal number, as text. */
    DIGITS,
    /** A date, a time or both, as text that {@link IsoTime} may or may not read. */
    ISO,
    /** One of the tags below, and then a long, a double, a text or bytes. */
    TAGGED,
    /** The same, in a column whose texts are dates or times if all of them are written so. */
    TAGGED_TIME;

    public static final byte INTEGER_TAG = 0;
    public static final byte FLOAT_TAG = 1;
    public static final byte TEXT_TAG = 2;
    public static final byte BYTES_TAG = 3;

    public boolean isTagged() {
        return this == TAGGED || this == TAGGED_TIME;
    }
}
