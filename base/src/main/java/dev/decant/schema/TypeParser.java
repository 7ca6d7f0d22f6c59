package dev.decant.schema;

import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnType.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the name of a type, as a user, a catalog or DuckDB writes it. Each method gives null for what is no type. */
final class TypeParser {
    private static final int DEEPEST = 200;
    private static final int DEFAULT_SCALE = 9;

    private final String text;
    private final boolean declared;
    private int at;

    private TypeParser(String text, boolean declared) {
        this.text = text;
        this.declared = declared;
    }

    /** A declared type may use other systems' names, but only types that text can be converted to. */
    static @Nullable ColumnType parse(String text, boolean declared) {
        TypeParser parser = new TypeParser(text, declared);
        ColumnType type = parser.type(0);
        return parser.peek() == 0 ? type : null;
    }

    /** Whether a member's name needs no quotes. */
    static boolean isWord(String name) {
        return !name.isEmpty() && new TypeParser(name, false).word().equals(name);
    }

    private @Nullable ColumnType type(int depth) {
        String name = (peek() == '"' ? quoted() : word()).toLowerCase(Locale.ROOT);
        ColumnType type = depth > DEEPEST
                ? null
                : switch (name) {
                    case "struct" -> members(Kind.STRUCT, depth + 1);
                    case "union" -> declared ? null : members(Kind.UNION, depth + 1);
                    case "map" -> map(depth + 1);
                    case "decimal", "numeric" -> decimal();
                    case "time" -> takeZone() ? imported(Kind.TIMETZ) : ColumnType.TIME;
                    case "timestamp" -> takeZone() ? ColumnType.TIMESTAMPTZ : ColumnType.TIMESTAMP;
                    default -> scalar(name);
                };
        for (int lists = depth; type != null && take('['); lists++) {
            // An array of fixed length is stored as a list.
            boolean sized = number() >= 0;
            type = take(']') && !(sized && declared) && lists < DEEPEST ? ColumnType.list(type) : null;
        }
        return type;
    }

    private @Nullable ColumnType scalar(String name) {
        return switch (name) {
            case "boolean" -> ColumnType.BOOLEAN;
            case "bigint" -> ColumnType.BIGINT;
            case "double" -> ColumnType.DOUBLE;
            case "date" -> ColumnType.DATE;
            case "timestamptz" -> ColumnType.TIMESTAMPTZ;
            case "text", "varchar" -> ColumnType.TEXT;
            case "json" -> ColumnType.JSON;
            default -> declared ? alias(name) : ofDuckDb(name);
        };
    }

    private static @Nullable ColumnType alias(String name) {
        return switch (name) {
            case "bool" -> ColumnType.BOOLEAN;
            case "int", "integer", "int64", "long" -> ColumnType.BIGINT;
            case "float", "float64" -> ColumnType.DOUBLE;
            case "datetime" -> ColumnType.TIMESTAMP;
            case "string" -> ColumnType.TEXT;
            case "jsonb" -> ColumnType.JSON;
            default -> null;
        };
    }

    private ColumnType ofDuckDb(String name) {
        String argument = "";
        if (take('(')) {
            do {
                argument = peek() == '\'' ? quoted() : word();
            } while (take(','));
            take(')');
        }
        return switch (name) {
            case "unknown", "null" -> ColumnType.UNKNOWN;
            case "hugeint", "uhugeint" -> ColumnType.decimal(ColumnType.MAX_PRECISION, 0);
            case "timestamp_s", "timestamp_ms" -> ColumnType.TIMESTAMP;
            case "geometry" -> ColumnType.geometry(argument);
            default -> importedNamed(name);
        };
    }

    private static ColumnType importedNamed(String name) {
        for (Kind kind : Kind.values()) {
            if (kind.compareTo(Kind.UNKNOWN) > 0 && kind.name().equalsIgnoreCase(name)) {
                return ColumnType.plain(kind);
            }
        }
        return ColumnType.TEXT;
    }

    private @Nullable ColumnType imported(Kind kind) {
        return declared ? null : ColumnType.plain(kind);
    }

    private @Nullable ColumnType decimal() {
        if (!take('(')) {
            return declared ? ColumnType.decimal(ColumnType.MAX_PRECISION, DEFAULT_SCALE) : null;
        }
        int precision = number();
        int scale = take(',') ? number() : 0;
        boolean possible = precision >= 1 && precision <= ColumnType.MAX_PRECISION && scale >= 0 && scale <= precision;
        return take(')') && possible ? ColumnType.decimal(precision, scale) : null;
    }

    private @Nullable ColumnType map(int depth) {
        ColumnType key = take('(') ? type(depth) : null;
        ColumnType value = take(',') ? type(depth) : null;
        return key != null && value != null && take(')') && !(declared && key.isNested())
                ? ColumnType.map(key, value)
                : null;
    }

    private @Nullable ColumnType members(Kind kind, int depth) {
        if (!take('(')) {
            return null;
        }
        List<Member> members = new ArrayList<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        do {
            int start = at;
            String name = peek() == '"' ? quoted() : word();
            if (!declared && (",)[(".indexOf(peek()) >= 0 || takeZone())) {
                // SQL cannot spell a struct whose members have no names, so they get those that BigQuery gives.
                at = start;
                name = "_field_" + (members.size() + 1);
            }
            ColumnType type = type(depth);
            if (type == null || (declared && (name.isEmpty() || !names.add(name)))) {
                return null;
            }
            members.add(new Member(name, type));
        } while (take(','));
        return take(')') ? ColumnType.nested(kind, members) : null;
    }

    private boolean takeZone() {
        String zone = " with time zone";
        int start = peek() == 0 ? at : at - 1;
        boolean found = text.regionMatches(true, start, zone, 0, zone.length());
        at = found ? start + zone.length() : at;
        return found;
    }

    /** Gives -1 if there is none. */
    private int number() {
        String digits = word();
        int value = digits.isEmpty() ? -1 : 0;
        for (int index = 0; index < digits.length() && value >= 0; index++) {
            int digit = Character.digit(digits.charAt(index), 10);
            value = digit < 0 ? -1 : Math.min(value * 10 + digit, Short.MAX_VALUE);
        }
        return value;
    }

    private String word() {
        peek();
        int start = at;
        while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_')) {
            at++;
        }
        return text.substring(start, at);
    }

    private String quoted() {
        char quote = text.charAt(at++);
        StringBuilder content = new StringBuilder();
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == quote && (at == text.length() || text.charAt(at) != quote)) {
                break;
            }
            content.append(next);
            at += next == quote ? 1 : 0;
        }
        return content.toString();
    }

    private boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Skips blanks, and gives the next character, or 0 at the end. */
    private char peek() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at < text.length() ? text.charAt(at) : 0;
    }
}
