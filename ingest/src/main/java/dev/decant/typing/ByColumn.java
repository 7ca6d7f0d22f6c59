package dev.decant.typing;

import dev.decant.error.DecantException;
import dev.decant.schema.ColumnNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of an option by the column that they name, in the input's spelling or the table's. */
final class ByColumn<T> {
    private final String flag;
    private final Map<String, T> bySpelling = new LinkedHashMap<>();
    private final Map<String, List<String>> spellingsByName = new HashMap<>();

    ByColumn(String flag) {
        this.flag = flag;
    }

    void put(String spelling, T value) {
        if (bySpelling.put(spelling, value) != null) {
            throw DecantException.usage(flag + " names " + spelling + " twice", "name each column once");
        }
        spellingsByName
                .computeIfAbsent(ColumnNames.normalize(spelling), name -> new ArrayList<>())
                .add(spelling);
    }

    String flag() {
        return flag;
    }

    Set<String> spellings() {
        return bySpelling.keySet();
    }

    /** The spelling in the option that means this column, if one does. */
    @Nullable
    String spellingFor(Identity column) {
        if (bySpelling.isEmpty()) {
            return null;
        }
        for (String spelling : column.spellings()) {
            if (bySpelling.containsKey(spelling)) {
                return spelling;
            }
        }
        for (String spelling : spellingsByName.getOrDefault(column.name(), List.of())) {
            if (!column.rivalSpellings().contains(spelling)) {
                return spelling;
            }
        }
        return null;
    }

    @Nullable
    T get(Identity column) {
        return bySpelling.get(spellingFor(column));
    }

    boolean mentions(String name) {
        return spellingsByName.containsKey(name);
    }
}
