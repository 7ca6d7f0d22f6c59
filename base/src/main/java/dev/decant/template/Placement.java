package dev.decant.template;

/** Where a template stands, which decides how its values are encoded. The text around them is never changed. */
public enum Placement {
    /** A file path or a URL. A value that starts it is its base; later values are encoded for their part of a URL. */
    LOCATION,
    /** A query parameter's name or value. The one exception: all of it is percent-encoded, not only the values. */
    QUERY,
    /** A header's value, which cannot hold a line break. */
    HEADER,
    /** A regular expression, in which values match themselves. A variable that is all of it is the expression. */
    REGEX,
    /** A file pattern, in which values match themselves. A variable that starts it is part of the pattern. */
    GLOB,
    /** JSON. Within a string a value is escaped; elsewhere it is a number or a constant if it spells one, else a string. */
    JSON,
    /** Plain text. */
    TEXT
}
