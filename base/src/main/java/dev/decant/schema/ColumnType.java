package dev.decant.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The type of a column: a scalar, or a list, struct or map of other types. */
@SuppressWarnings("serial") // Its list is the JDK's own, which is serializable.
public final class ColumnType implements Serializable {
    /** The families of types. */
    public enum Kind {
        BOOLEAN,
        BIGINT,
        DOUBLE,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        TEXT,
        JSON,
        LIST,
        STRUCT,
        MAP,
        /** An element or member that has had only nulls, blanks and null words. It is stored as text. */
        UNKNOWN,

        // No value is inferred to have the rest. They come from Parquet files and from SQL, and are kept.
        TINYINT,
        SMALLINT,
        INTEGER,
        UTINYINT,
        USMALLINT,
        UINTEGER,
        UBIGINT,
        FLOAT,
        BLOB,
        UUID,
        INTERVAL,
        TIMETZ,
        TIME_NS,
        TIMESTAMP_NS,
        GEOMETRY,

        // Only a query has these.
        UNION,
        VARIANT
    }

    /** A struct's member, a list's {@code element}, or a map's {@code key} or {@code value}. */
    public record Member(String name, ColumnType type) implements Serializable {}

    public static final int MAX_PRECISION = 38;
    /** The most digits that always fit a long. */
    public static final int LONG_PRECISION = 18;

    public static final ColumnType BOOLEAN = plain(Kind.BOOLEAN);
    public static final ColumnType BIGINT = plain(Kind.BIGINT);
    public static final ColumnType DOUBLE = plain(Kind.DOUBLE);
    public static final ColumnType DATE = plain(Kind.DATE);
    public static final ColumnType TIME = plain(Kind.TIME);
    public static final ColumnType TIMESTAMP = plain(Kind.TIMESTAMP);
    public static final ColumnType TIMESTAMPTZ = plain(Kind.TIMESTAMPTZ);
    public static final ColumnType TEXT = plain(Kind.TEXT);
    public static final ColumnType JSON = plain(Kind.JSON);
    public static final ColumnType UNKNOWN = plain(Kind.UNKNOWN);

    private static final long serialVersionUID = 1L;
    private static final int UBIGINT_DIGITS = 20;

    private final Kind kind;
    private final int precision;
    private final int scale;
    private final String crs;
    private final List<Member> members;
    private final String name;
    private final boolean isBytes;

    private ColumnType(Kind kind, int precision, int scale, String crs, List<Member> members) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.crs = crs;
        this.members = List.copyOf(members);
        this.name = spell(false);
        this.isBytes = switch (kind) {
            case TEXT, JSON, UNKNOWN, BLOB, UUID, INTERVAL, GEOMETRY -> true;
            default -> precision > LONG_PRECISION;
        };
    }

    static ColumnType plain(Kind kind) {
        return new ColumnType(kind, 0, 0, "", List.of());
    }

    static ColumnType geometry(String crs) {
        return new ColumnType(Kind.GEOMETRY, 0, 0, crs, List.of());
    }

    static ColumnType nested(Kind kind, List<Member> members) {
        return new ColumnType(kind, 0, 0, "", members);
    }

    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(Kind.DECIMAL, precision, scale, "", List.of());
    }

    public static ColumnType list(ColumnType element) {
        return nested(Kind.LIST, List.of(new Member("element", element)));
    }

    /** Takes at least one member. No two names may differ only in case, since SQL could not tell them apart. */
    public static ColumnType struct(List<Member> members) {
        return nested(Kind.STRUCT, members);
    }

    public static ColumnType map(ColumnType key, ColumnType value) {
        return nested(Kind.MAP, List.of(new Member("key", key), new Member("value", value)));
    }

    /** Reads a type that a user declares; the usual names of BigQuery and PostgreSQL work too. */
    public static Optional<ColumnType> declared(String text) {
        return Optional.ofNullable(TypeParser.parse(text, true));
    }

    /**
     * Reads what {@link #name()} or DuckDB calls a type. One that Parquet lacks is read as the type that stores it: a
     * {@code HUGEINT} as a decimal, an {@code ENUM} as text.
     */
    public static ColumnType of(String text) {
        ColumnType type = TypeParser.parse(text, false);
        return type != null ? type : TEXT;
    }

    public Kind kind() {
        return kind;
    }

    /** As users write it, such as {@code decimal(10,2)} or {@code struct(sku text, quantity bigint)[]}. */
    public String name() {
        return name;
    }

    /** The digits of a decimal, else 0. */
    public int precision() {
        return precision;
    }

    /** The digits of a decimal after its point. */
    public int scale() {
        return scale;
    }

    /** A geometry's coordinate reference system, or empty. */
    public String crs() {
        return crs;
    }

    /** None for a scalar. */
    public List<Member> members() {
        return members;
    }

    /** The type of a member, by its position. */
    public ColumnType member(int position) {
        return members.get(position).type();
    }

    /** The position of the member with exactly this name, or -1. */
    public int indexOf(String memberName) {
        for (int position = 0; position < members.size(); position++) {
            if (members.get(position).name().equals(memberName)) {
                return position;
            }
        }
        return -1;
    }

    public boolean isNumber() {
        return kind == Kind.BIGINT || kind == Kind.DOUBLE || kind == Kind.DECIMAL;
    }

    /** Whether it has a date. */
    public boolean isTemporal() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
    }

    public boolean isNested() {
        return !members.isEmpty();
    }

    /** Whether it is a scalar that only Parquet files and queries bring, such as {@code uuid}. */
    public boolean isImported() {
        return kind.compareTo(Kind.UNKNOWN) > 0;
    }

    /** Whether a {@link ColumnVector} holds its values as bytes rather than in a long. */
    public boolean isBytes() {
        return isBytes;
    }

    /** Whether it, or a type at any depth inside it, passes a test. */
    public boolean contains(Predicate<ColumnType> test) {
        boolean found = test.test(this);
        for (int position = 0; !found && position < members.size(); position++) {
            found = member(position).contains(test);
        }
        return found;
    }

    public boolean contains(Kind wanted) {
        return kind == wanted || (isNested() && contains(type -> type.kind == wanted));
    }

    /** The same shape, with each scalar in it replaced. */
    public ColumnType withScalars(UnaryOperator<ColumnType> replacement) {
        if (!isNested()) {
            return replacement.apply(this);
        }
        List<Member> replaced = new ArrayList<>();
        for (Member member : members) {
            replaced.add(new Member(member.name(), member.type().withScalars(replacement)));
        }
        return nested(kind, replaced);
    }

    /** For a narrow or unsigned number, the inferred type that holds all its values; else itself. */
    public ColumnType promoted() {
        return switch (kind) {
            case TINYINT, SMALLINT, INTEGER, UTINYINT, USMALLINT, UINTEGER -> BIGINT;
            case UBIGINT -> decimal(UBIGINT_DIGITS, 0);
            case FLOAT -> DOUBLE;
            default -> this;
        };
    }

    /** The type in DuckDB's SQL. */
    public String sql() {
        return isNested() || kind == Kind.UNKNOWN ? spell(true) : name;
    }

    private String spell(boolean inSql) {
        if (kind == Kind.LIST) {
            return (inSql ? member(0).sql() : member(0).name) + "[]";
        } else if (kind == Kind.DECIMAL) {
            return "decimal(" + precision + "," + scale + ")";
        }
        String word = inSql && kind == Kind.UNKNOWN ? "text" : kind.name().toLowerCase(Locale.ROOT);
        if (members.isEmpty()) {
            return crs.isEmpty() ? word : word + "('" + crs.replace("'", "''") + "')";
        }
        StringJoiner spelled = new StringJoiner(", ", word + "(", ")");
        for (Member member : members) {
            String label = inSql || !TypeParser.isWord(member.name())
                    ? '"' + member.name().replace("\"", "\"\"") + '"'
                    : member.name();
            spelled.add((kind == Kind.MAP ? "" : label + " ")
                    + (inSql ? member.type().sql() : member.type().name));
        }
        return spelled.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnType that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
