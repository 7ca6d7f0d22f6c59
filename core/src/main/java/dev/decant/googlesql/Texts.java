package dev.decant.googlesql;

import static dev.decant.googlesql.Template.unless;

import dev.decant.duckdb.Sql;
import dev.decant.googlesql.Type.Kind;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions on strings. Both dialects count code points, and both match patterns with RE2. */
final class Texts {
    /** DuckDB trims only spaces unless it is told more. */
    private static final String WHITESPACE =
            "chr(9) || chr(10) || chr(11) || chr(12) || chr(13) || ' \u0085\u00A0\u1680"
                    + "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000'";

    private static final String WORD_BREAKS = "\\s\\[\\](){}/|\\\\<>!?@\"^#$&~_,.:;*%+-";
    private static final String START =
            "CAST(CASE WHEN $2 > 0 THEN $2 WHEN $2 = 0 THEN 1 WHEN $2 < 0 THEN greatest(length($1) + $2 + 1, 1) END AS BIGINT)";

    /** A quoted run, an escape or a class, whose brackets open no group; or a bracket that does. */
    private static final Pattern GROUP =
            Pattern.compile("(?s)\\\\Q.*?\\\\E|\\\\.|\\[\\^?]?(?:\\\\.|\\[:\\w+:]|[^]])*]|(\\((?!\\?)|\\(\\?P?<)");

    private static final Pattern SPECIFIER = Pattern.compile("%(?:([-+ 0']*)(\\d*(?:\\.\\d+)?)(.)|$)|[^%]+");

    private Texts() {}

    static void addTo(Functions functions) {
        // DuckDB changes each letter alone, and into one letter, which is right only in ASCII.
        functions.add("LOWER", 1, "CASE WHEN strlen($1) = length($1) THEN lower($1) ELSE JAVA.lower($1) END");
        functions.add("UPPER", 1, "CASE WHEN strlen($1) = length($1) THEN upper($1) ELSE JAVA.upper($1) END");
        functions.add("ASCII", 1, unless("ascii($1) > 127", "ASCII of another character", "CAST(ascii($1) AS BIGINT)"));
        functions.add("STARTS_WITH", 2, "starts_with($1, $2)");
        functions.add("ENDS_WITH", 2, "ends_with($1, $2)");
        functions.add("STRPOS INSTR", 2, "strpos($1, $2)");
        functions.add("REPLACE", 3, "replace($1, $2, $3)");
        functions.add(
                "TRANSLATE",
                3,
                unless(
                        "length($2) > greatest(list_unique(string_split($2, '')), 1)",
                        "TRANSLATE with a character twice in its source",
                        "translate($1, $2, $3)"));
        functions.add("LENGTH", call -> call.takes(1, 1).fill(isBytes(call) ? "octet_length($1)" : "length($1)"));
        functions.add("CHAR_LENGTH CHARACTER_LENGTH", 1, "length($1)");
        functions.add("BYTE_LENGTH OCTET_LENGTH", call -> call.takes(1, 1).fillAs(Type.BYTES, "octet_length($1)"));
        functions.add(
                "CONCAT",
                call -> Containers.concat(call.takes(1, Integer.MAX_VALUE).operands()));
        functions.add("FORMAT", Texts::format);
        functions.add(
                "SUBSTR SUBSTRING",
                2,
                "substr($1, " + START + ")",
                notNegative("$3", "SUBSTR", "substr($1, " + START + ", CAST($3 AS BIGINT))"));
        functions.add("LEFT", 2, notNegative("$2", "LEFT", "left($1, CAST($2 AS BIGINT))"));
        functions.add("RIGHT", 2, notNegative("$2", "RIGHT", "right($1, CAST($2 AS BIGINT))"));
        functions.add("REPEAT", 2, notNegative("$2", "REPEAT", "repeat($1, CAST($2 AS BIGINT))"));
        for (String pad : new String[] {"LPAD", "RPAD"}) {
            String padded = notNegative(
                    "$2",
                    pad,
                    unless("$3 = ''", pad + " with an empty pattern", pad + "($1, CAST($2 AS INTEGER), $3)"));
            functions.add(pad, 2, padded.replace("$3", "' '"), padded);
        }
        for (String trim : new String[] {"TRIM", "LTRIM", "RTRIM"}) {
            functions.add(trim, 1, trim + "($1, " + WHITESPACE + ")", trim + "($1, $2)");
        }
        functions.add("REVERSE", 1, "array_to_string(list_reverse(string_split($1, '')), '')");
        functions.add(
                "INITCAP",
                1,
                "array_to_string(list_transform(regexp_extract_all($1, '[^" + WORD_BREAKS + "]+|[" + WORD_BREAKS
                        + "]+|^$'), lambda _word: CASE WHEN _word ^@ 'ß' THEN 'ß' ELSE upper(left(_word, 1)) END"
                        + " || lower(substr(_word, 2))), '')");
        functions.add("SPLIT", 1, "string_split($1, ',')", "CASE WHEN $2 IS NOT NULL THEN string_split($1, $2) END");
        functions.add("CHR", 1, "chr(CAST($1 AS INTEGER))");
        functions.add("UNICODE", 1, "CAST(CASE WHEN $1 = '' THEN 0 ELSE unicode($1) END AS BIGINT)");
        functions.add("NORMALIZE", 1, "nfc_normalize($1)");
        functions.add("GENERATE_UUID", 0, "CAST(uuid() AS VARCHAR)");
        functions.add("MD5 SHA1 SHA256", call -> call.takes(1, 1).fill("unhex(" + call.name() + "($1))"));
        functions.add("TO_HEX", 1, "lower(hex($1))");
        functions.add("TO_BASE64", 1, "to_base64($1)");
        // Blanks and padding are optional.
        String digits = "regexp_replace($1, '\\s|=+\\s*$', '', 'g')";
        functions.add(
                "FROM_BASE64", 1, "from_base64(" + digits + " || repeat('=', (4 - length(" + digits + ") % 4) % 4))");
        functions.add("FROM_HEX", 1, "unhex($1)");

        functions.add("REGEXP_CONTAINS", 2, "regexp_matches($1, $2)");
        functions.add("REGEXP_REPLACE", Texts::replace);
        functions.add("REGEXP_EXTRACT REGEXP_SUBSTR", Texts::extract);
        functions.add("REGEXP_EXTRACT_ALL", Texts::extractAll);
    }

    private static String notNegative(String length, String function, String value) {
        return unless(length + " < 0", function + " with a negative length", value);
    }

    /** It may start at a position, and take a later match than the first. */
    private static String extract(Call call) {
        if (call.takes(2, 4).count() == 2) {
            return call.fill("list_extract(" + matches(call, "$1") + ", 1)");
        }
        String occurrence = call.count() == 4 ? "$4" : "1";
        return call.fill(unless(
                "$3 < 1 OR " + occurrence + " < 1",
                "REGEXP_EXTRACT counts from 1",
                "CASE WHEN $3 <= greatest(length($1), 1) THEN list_extract(" + matches(call, "substr($1, $3)") + ", "
                        + occurrence + ") END"));
    }

    /** DuckDB finds one more match, in the nothing that is left at the end, and gives NULL for a group with no part. */
    private static String extractAll(Call call) {
        String all = "list_transform(" + matches(call.takes(2, 2), "$1") + ", lambda _group: coalesce(_group, ''))";
        String wholes = "regexp_extract_all($1, $2)";
        return call.fill("CASE WHEN regexp_full_match('', $2) AND len(" + wholes + ") > 1 AND " + wholes
                + "[-1] = '' THEN " + all + "[:-2] ELSE " + all + " END");
    }

    /** DuckDB leaves the text as it is where the replacement is wrong. */
    private static String replace(Call call) {
        String pattern = call.takes(3, 3).operand(1).literal;
        long groups = pattern == null ? 9 : Math.min(9, groups(pattern));
        return call.fill(unless(
                "NOT regexp_full_match($3, '([^\\\\]|\\\\[\\\\0-" + groups + "])*')",
                "REGEXP_REPLACE takes only a backslash or the number of a group after a backslash",
                "regexp_replace($1, $2, $3, 'g')"));
    }

    /** The pattern's one group in each match, or the whole match if it has none. */
    private static String matches(Call call, String text) {
        long groups = groups(call.string(1));
        if (groups > 1) {
            throw call.refusal("with more than one capturing group");
        }
        return "regexp_extract_all(" + text + ", $2, " + groups + ")";
    }

    private static long groups(String pattern) {
        return GROUP.matcher(pattern)
                .results()
                .filter(found -> found.group(1) != null)
                .count();
    }

    private static boolean isBytes(Call call) {
        return call.operand(0).is(Kind.BYTES);
    }

    private static String format(Call call) {
        StringJoiner sql = new StringJoiner(" || ", "(", ")").add("''");
        Matcher piece = SPECIFIER.matcher(call.takes(1, Integer.MAX_VALUE).string(0));
        int used = 1;
        while (piece.find()) {
            if (!piece.group().startsWith("%") || piece.group().equals("%%")) {
                sql.add(Sql.literal(piece.group().replace("%%", "%")));
            } else if (String.valueOf(piece.group(3))
                    .matches(piece.group().contains("'") ? "[difF]" : "[dixXofFeEgGs]")) {
                sql.add(formatted(
                        call,
                        piece.group(),
                        call.takes(used + 1, Integer.MAX_VALUE).operand(used++)));
            } else {
                throw call.refusal("with " + piece.group());
            }
        }
        call.takes(used, used);
        return sql.toString();
    }

    private static String formatted(Call call, String specifier, Operand value) {
        boolean ofIntegers = specifier.matches(".*[dixXo]");
        boolean ofFixed = specifier.matches(".*[fF]");
        if (specifier.endsWith("s")) {
            return "printf(" + Sql.literal(specifier) + ", " + value.as(Type.STRING) + ")";
        }
        if (value.is(Kind.BIGNUMERIC)
                || (ofIntegers
                        ? value.is(Kind.FLOAT64) || value.type().scale() > 0
                        : !ofFixed && value.is(Kind.NUMERIC))) {
            throw call.refusal("with " + specifier + " for a " + value.type().kind());
        }
        return ofIntegers || (ofFixed && value.is(Kind.NUMERIC))
                ? call.apply("JAVA.format_exact($1, $2)", Sql.literal(specifier), value.as(Type.NUMERIC))
                : "printf(" + Sql.literal(specifier.replace('\'', ',')) + ", " + value.as(Type.FLOAT64) + ")";
    }
}
