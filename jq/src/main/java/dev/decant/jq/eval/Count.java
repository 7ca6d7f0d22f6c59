package dev.decant.jq.eval;

/** How many outputs a filter can have, from the most certain to the least. */
public enum Count {
    ONE,
    AT_MOST_ONE,
    ANY;

    public Count or(Count other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
