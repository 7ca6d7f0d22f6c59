package dev.decant.googlesql;

import java.util.Set;

/** GoogleSQL's reserved words. Any other word may name a column. */
final class Keywords {
    private static final Set<String> CLAUSES =
            words("SELECT WITH FROM WHERE GROUP HAVING QUALIFY WINDOW ORDER LIMIT UNION INTERSECT EXCEPT");
    private static final Set<String> TRANSLATED = words("""
            ALL AND AS ASC BETWEEN BY CASE CROSS CURRENT DESC DISTINCT ELSE END EXISTS FALSE FOLLOWING FOR FULL GROUPING
            IN INNER IS JOIN LEFT LIKE NOT NULL NULLS ON OR OUTER OVER PARTITION PRECEDING RANGE RECURSIVE RIGHT ROWS
            THEN TRUE UNBOUNDED USING WHEN""");
    private static final Set<String> FUNCTIONS =
            words("ARRAY CAST CUBE EXTRACT GROUPING IF LEFT RANGE RIGHT ROLLUP STRUCT UNNEST ANY SOME");
    private static final Set<String> OTHERS = words("""
            ASSERT_ROWS_MODIFIED AT COLLATE CONTAINS CREATE DEFAULT DEFINE ENUM ESCAPE EXCLUDE FETCH GRAPH_TABLE GROUPS
            HASH IGNORE INTERVAL INTO LATERAL LOOKUP MERGE NATURAL NEW NO OF PROTO RESPECT SET TABLESAMPLE TO TREAT
            WITHIN""");

    private Keywords() {}

    static boolean startsClause(Lexeme lexeme) {
        return isAmong(CLAUSES, lexeme);
    }

    /** Whether JSqlParser gives it the meaning that it has in GoogleSQL. */
    static boolean isTranslated(Lexeme lexeme) {
        return startsClause(lexeme) || isAmong(TRANSLATED, lexeme);
    }

    /** Whether it is reserved and yet names a function when a bracket follows. */
    static boolean isFunction(Lexeme lexeme) {
        return isAmong(FUNCTIONS, lexeme);
    }

    static boolean isReserved(Lexeme lexeme) {
        return isTranslated(lexeme) || isFunction(lexeme) || isAmong(OTHERS, lexeme);
    }

    private static boolean isAmong(Set<String> words, Lexeme lexeme) {
        return lexeme.kind() == Lexeme.Kind.WORD && words.contains(lexeme.upper());
    }

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+"));
    }
}
