package dev.decant.load;

import dev.decant.destination.NestedWidening;
import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnType.Member;
import dev.decant.schema.NullWords;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Tells by their values which columns of some rows are {@link Column#filled}. */
final class EmptyColumns {

    private EmptyColumns() {}

    /** A column that is empty so far may have passed through a query, and must stay free to take a type later. */
    static Rows marked(Rows rows, DuckDb duck) {
        List<Column> columns = new ArrayList<>();
        for (Column column : rows.schema().columns()) {
            String name = Sql.name(column.name());
            ColumnType type = column.type().isNested()
                    ? withUnknowns(name, column.type(), UnaryOperator.identity(), rows, duck)
                    : column.type();
            boolean filled =
                    any(rows, type.equals(ColumnType.TEXT) ? NullWords.isValueSql(name) : name + " IS NOT NULL", duck);
            columns.add(new Column(column.name(), type, column.source(), "", filled));
        }
        return new Rows(new Schema(columns), rows.parts());
    }

    /** Settles as text the columns of null words that cannot wait for a type. */
    static Rows withWordsAsText(Rows rows, Predicate<String> cannotWait, SqlSession session) {
        List<Column> columns = new ArrayList<>(rows.schema().columns());
        columns.replaceAll(column -> !column.filled()
                        && cannotWait.test(column.name())
                        && any(rows, Sql.name(column.name()) + "::VARCHAR <> ''", session.duck())
                ? column.withType(column.type())
                : column);
        return new Rows(new Schema(columns), rows.parts());
    }

    /**
     * The type of a value in which the texts that have only nulls and null words are unknown again.
     *
     * @param inRow turns a condition on the value into one on its row
     */
    private static ColumnType withUnknowns(
            String value, ColumnType type, UnaryOperator<String> inRow, Rows rows, DuckDb duck) {
        if (type.kind() == Kind.LIST) {
            UnaryOperator<String> inList =
                    condition -> inRow.apply(NestedWidening.anyElement(value, type, element -> condition));
            return ColumnType.list(withUnknowns(NestedWidening.elementOf(type), type.member(0), inList, rows, duck));
        } else if (type.kind() != Kind.STRUCT) {
            return type.kind() == Kind.TEXT && !any(rows, inRow.apply(NullWords.isValueSql(value)), duck)
                    ? ColumnType.UNKNOWN
                    : type;
        }
        List<Member> members = new ArrayList<>();
        for (Member member : type.members()) {
            String own = NestedWidening.memberOf(value, members.size());
            members.add(new Member(member.name(), withUnknowns(own, member.type(), inRow, rows, duck)));
        }
        return ColumnType.struct(members);
    }

    private static boolean any(Rows rows, String condition, DuckDb duck) {
        return !rows.parts().isEmpty()
                && duck.count("SELECT count(*) FROM (FROM " + Sql.readParquet(rows.files()) + " WHERE " + condition
                                + " LIMIT 1)")
                        > 0;
    }
}
