package dev.decant.json;

/**
 * An immutable JSON value: one of three constants, or a {@link JsonString}, {@link JsonNumber}, {@link JsonArray} or
 * {@link JsonObject}. Those classes are final, so an {@code instanceof} test is a single comparison.
 *
 * <p>A value that a reader hands out is a view of the reader's buffer, and expires with its chunk, as does any value
 * built from it. To keep one for longer, {@link #detach()} it. {@code equals} and {@code compareTo} are jq's.
 *
 * <p>The fields of values never change, yet are not final: on aarch64, each constructor that sets a final field ends in
 * a full memory barrier, which costs more than all the rest of making a value. So hand values to another thread through
 * a lock, a queue or a volatile field.
 *
 */
public abstract class Value implements Comparable<Value> {
    public static final Value NULL = new Constant(Kind.NULL);
    public static final Value FALSE = new Constant(Kind.FALSE);
    public static final Value TRUE = new Constant(Kind.TRUE);

    Kind kind;

    Value(Kind kind) {
        this.kind = kind;
    }

    public static Value of(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    public final Kind kind() {
        return kind;
    }

    /** Whether this is neither null nor false. */
    public final boolean isTruthy() {
        return this != NULL && this != FALSE;
    }

    /** Whether this is a cell of delimited text, whose type its column has yet to settle. */
    public final boolean isUntyped() {
        return this instanceof JsonString string && string.hasFlag(JsonString.UNTYPED);
    }

    /** An equal value that holds on to no reader's buffer. */
    public abstract Value detach();

    /** Compact JSON text. */
    public final String toJson() {
        ByteSink sink = new ByteSink(64);
        new JsonWriter(sink).write(this);
        return sink.toString();
    }

    /** The text of a string, and the JSON of anything else, like jq's {@code tostring}. */
    @Override
    public String toString() {
        return toJson();
    }

    /** jq's order, made total: NaN lies below every other number and, unlike in {@code equals}, level with itself. */
    @Override
    public final int compareTo(Value other) {
        if (kind != other.kind) {
            return kind.ordinal() - other.kind.ordinal();
        } else if (this instanceof JsonString string) {
            return string.compare((JsonString) other);
        } else if (this instanceof JsonNumber number) {
            return number.compare((JsonNumber) other);
        } else if (this instanceof JsonArray array) {
            return array.compare((JsonArray) other);
        } else if (this instanceof JsonObject object) {
            return object.compare((JsonObject) other);
        }
        return 0;
    }

    private static final class Constant extends Value {
        private Constant(Kind kind) {
            super(kind);
        }

        @Override
        public Value detach() {
            return this;
        }
    }
}
