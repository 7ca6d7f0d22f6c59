package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts tables after those that they read, and otherwise keeps the order of the file. */
final class RunOrder {
    private final Map<TableName, Table> declared;
    private final Map<TableName, Table> ordered = new LinkedHashMap<>();
    private final List<TableName> path = new ArrayList<>();

    private RunOrder(Map<TableName, Table> declared) {
        this.declared = declared;
    }

    /**
     * Returns the wanted tables and all that they depend on.
     *
     * @throws DecantException if tables depend on each other in a cycle
     */
    static List<Table> of(Collection<TableName> wanted, Map<TableName, Table> declared) {
        RunOrder order = new RunOrder(declared);
        wanted.forEach(order::visit);
        return List.copyOf(order.ordered.values());
    }

    private void visit(TableName name) {
        Table table = declared.get(name);
        if (table == null || ordered.containsKey(name)) {
            return;
        }
        int earlier = path.indexOf(name);
        path.add(name);
        if (earlier >= 0) {
            String cycle = path.stream().skip(earlier).map(TableName::toString).collect(Collectors.joining(" -> "));
            throw DecantException.usage(
                    table.place(),
                    "tables depend on each other in a cycle: " + cycle,
                    "change the SQL or the checks of one of them, so that it can be loaded first");
        }
        table.reads().forEach(this::visit);
        path.remove(path.size() - 1);
        ordered.put(name, table);
    }
}
