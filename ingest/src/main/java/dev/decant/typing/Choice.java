package dev.decant.typing;

/** One of two ways to read a value: the decimal point or the comma; the day first or the month. */
enum Choice {
    OPEN,
    FIRST,
    SECOND;

    /** The way that the cells allow, if some allow only that one and none allows only the other. */
    static Choice by(int traits, int firstOnly, int secondOnly) {
        int found = traits & (firstOnly | secondOnly);
        return found == firstOnly ? FIRST : found == secondOnly ? SECOND : OPEN;
    }

    Choice or(Choice fallback) {
        return this == OPEN ? fallback : this;
    }

    <T> T pick(T open, T first, T second) {
        return this == OPEN ? open : this == FIRST ? first : second;
    }
}
