package dev.decant.googlesql;

import dev.decant.duckdb.Sql;
import dev.decant.googlesql.Queries.Selected;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes {@code UNION} and its kin, with each column in the type that all the branches can give it. */
final class SetOperations {
    record Branch(String sql, List<Selected> columns) {}

    private SetOperations() {}

    static String write(String operator, List<Branch> branches) {
        int width = branches.get(0).columns().size();
        boolean agree = branches.stream().allMatch(branch -> branch.columns().size() == width);
        List<Type> types = new ArrayList<>();
        for (int index = 0; agree && index < width; index++) {
            int column = index;
            types.add(Type.common(branches.stream()
                    .map(branch -> branch.columns().get(column).value())
                    .toList()));
        }
        StringJoiner sql = new StringJoiner("\n" + operator + "\n");
        branches.forEach(branch -> sql.add(converted(branch, types)));
        return sql.toString();
    }

    private static String converted(Branch branch, List<Type> types) {
        StringJoiner values = new StringJoiner(", ");
        StringJoiner names = new StringJoiner(", ");
        boolean changes = false;
        for (int index = 0; index < types.size(); index++) {
            Selected column = branch.columns().get(index);
            Operand value = column.value().at("_c" + index);
            String converted = value.is(Type.Kind.NULL) ? value.sql : value.as(types.get(index));
            changes |= !converted.equals(value.sql);
            values.add(converted + " AS " + Sql.name(column.name()));
            names.add(value.sql);
        }
        return changes ? "SELECT " + values + " FROM (" + branch.sql() + ") AS _branch(" + names + ")" : branch.sql();
    }
}
