package dev.decant.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a column's values come from: a header, the keys on the way to a nested value, or a tag. */
@SuppressWarnings("serial") // Its list is the JDK's own, which is serializable.
public final class SourcePath implements Serializable, Comparable<SourcePath> {
    /** That of a whole record. */
    public static final SourcePath ROOT = new SourcePath(List.of(), false);

    private static final long serialVersionUID = 1L;

    // In catalogs and records, ASCII's unit separator stands between keys, and its record separator before a tag.
    private static final String BETWEEN_KEYS = Character.toString(31);
    private static final String BEFORE_TAG = Character.toString(30);

    private final List<String> keys;
    private final boolean isTag;

    private SourcePath(List<String> keys, boolean isTag) {
        this.keys = List.copyOf(keys);
        this.isTag = isTag;
    }

    public static SourcePath of(String key) {
        return ROOT.child(key);
    }

    public static SourcePath ofTag(String name) {
        return new SourcePath(List.of(name), true);
    }

    /** Reads what {@link #encode()} wrote. */
    public static SourcePath decode(String stored) {
        boolean tagged = stored.startsWith(BEFORE_TAG);
        return new SourcePath(List.of(stored.substring(tagged ? 1 : 0).split(BETWEEN_KEYS, -1)), tagged);
    }

    /** The form in which destinations store it. */
    public String encode() {
        return (isTag ? BEFORE_TAG : "") + String.join(BETWEEN_KEYS, keys);
    }

    /** A separator in a key is spelled out, so that every path can be stored. */
    public SourcePath child(String key) {
        List<String> longer = new ArrayList<>(keys);
        longer.add(key.replace(BETWEEN_KEYS, "\\u001f").replace(BEFORE_TAG, "\\u001e"));
        return new SourcePath(longer, isTag);
    }

    /** Those of the objects that it lies in. */
    public List<SourcePath> ancestors() {
        List<SourcePath> ancestors = new ArrayList<>();
        for (int length = 1; length < keys.size(); length++) {
            ancestors.add(new SourcePath(keys.subList(0, length), isTag));
        }
        return ancestors;
    }

    public boolean isTag() {
        return isTag;
    }

    /** Whether it is this one key or header. */
    public boolean isKey(String key) {
        return !isTag && keys.size() == 1 && keys.get(0).equals(key);
    }

    /** The name that its column has unless that is taken. */
    public String columnName() {
        return ColumnNames.normalize(encode());
    }

    @Override
    public int compareTo(SourcePath other) {
        return encode().compareTo(other.encode());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourcePath that && isTag == that.isTag && keys.equals(that.keys);
    }

    @Override
    public int hashCode() {
        return keys.hashCode();
    }

    /** As a person would write it, such as {@code location.city}. */
    @Override
    public String toString() {
        return String.join(".", keys);
    }
}
