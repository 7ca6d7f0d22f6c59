package dev.decant.destination;

import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.ColumnNames;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's {@code name} or {@code dataset.name}. It is lower-case, as SQL ignores case, and safe as a file name. */
public record TableName(@Nullable String dataset, String name) implements Comparable<TableName> {
    private static final String REJECTS_SUFFIX = "__rejects";
    private static final String WORD = "([\\p{L}\\p{M}\\p{Nd}_]+)";
    private static final Pattern FORM = Pattern.compile("(?:" + WORD + "\\.)?" + WORD);
    private static final Set<String> SQL_OWN_DATASETS =
            Set.of("main", "temp", "memory", "system", "information_schema", "pg_catalog");

    /** Leaves room for suffixes within the 255 bytes that file systems allow a name. */
    private static final int MAX_BYTES = 200;

    /** Reads a name as a user wrote it. */
    public static TableName parse(String text) {
        Matcher form = FORM.matcher(Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFC));
        if (!form.matches()) {
            throw DecantException.usage(
                    "'" + text + "' cannot name a table",
                    "use letters, digits and _, as name or dataset.name, such as " + ColumnNames.normalize(text));
        }
        if (text.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            throw DecantException.usage("the table's name is too long", "keep it within " + MAX_BYTES + " bytes");
        }
        String dataset = form.group(1);
        if (dataset != null && SQL_OWN_DATASETS.contains(dataset)) {
            throw DecantException.usage(
                    "SQL keeps the dataset '" + dataset + "' for itself", "choose another, or name no dataset");
        }
        return new TableName(dataset, form.group(2));
    }

    /** Reads the name of a load, which may be {@code dataset.*} for a table of each member of its source. */
    public static TableName parseTarget(String text) {
        return text.endsWith(".*")
                ? new TableName(parse(text.substring(0, text.length() - 1) + "_").dataset, "*")
                : parse(text);
    }

    /** The table that holds the versions of this one's rows. */
    public TableName history() {
        return new TableName(dataset, name + "__history");
    }

    /** The table that holds this one's bad rows. */
    public TableName rejects() {
        return new TableName(dataset, name + REJECTS_SUFFIX);
    }

    public boolean isRejects() {
        return name.endsWith(REJECTS_SUFFIX);
    }

    /** The table whose loads write this one: itself, unless it holds rejects. */
    public TableName owner() {
        return isRejects() ? new TableName(dataset, name.substring(0, name.length() - REJECTS_SUFFIX.length())) : this;
    }

    /** Whether it is a prefix and a star, as in GoogleSQL's {@code usage_2018*}. No table has such a name. */
    public boolean isWildcard() {
        return name.endsWith("*");
    }

    /** Whether it is that table, or a wildcard that matches it. */
    public boolean covers(TableName table) {
        return isWildcard()
                ? Objects.equals(dataset, table.dataset)
                        && !table.isRejects()
                        && table.name.startsWith(name.substring(0, name.length() - 1))
                : equals(table);
    }

    /** The name in DuckDB's SQL. */
    public String quoted() {
        return (dataset == null ? "" : Sql.name(dataset) + ".") + Sql.name(name);
    }

    @Override
    public int compareTo(TableName other) {
        return toString().compareTo(other.toString());
    }

    /** Written out, since Java takes many milliseconds to link a record's own, and every run would wait for that. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName that && Objects.equals(dataset, that.dataset) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return Objects.hash(dataset, name);
    }

    @Override
    public String toString() {
        return dataset == null ? name : dataset + "." + name;
    }
}
