package dev.decant.warehouse;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The moment of the past that a query reads.
 *
 * @param time for the tables that are given no version; null for the present
 * @param needed the tables that the query names, which must have a version of that time
 */
public record AsOf(@Nullable Instant time, Map<TableName, Long> versions, Collection<TableName> needed) {

    static final AsOf NOW = new AsOf(null, Map.of(), List.of());

    /** Reads the values of {@code --as-of}: at most one time, and any number of {@code TABLE=VERSION}. */
    public static AsOf parse(List<String> values, Collection<TableName> needed) {
        Instant time = null;
        Map<TableName, Long> versions = new TreeMap<>();
        for (String value : values) {
            String[] sides = value.split("=", 2);
            if (sides.length == 1 && time == null) {
                time = timeOf(value);
            } else if (sides.length == 1) {
                throw DecantException.usage("--as-of is given two times", "keep one of them");
            } else if (!sides[1].matches("[0-9]{1,18}")) {
                throw DecantException.usage(
                        "--as-of " + value + " names no version", "give its number, as in " + sides[0] + "=2");
            } else if (versions.put(TableName.parse(sides[0]).owner(), Long.valueOf(sides[1])) != null) {
                throw DecantException.usage(
                        "--as-of names " + sides[0] + " twice", "to compare two versions, use decant diff");
            }
        }
        return new AsOf(time, versions, needed);
    }

    boolean isNow() {
        return time == null && versions.isEmpty();
    }

    /** The tables and their rejects as they were. Those that are not wanted have only a name. */
    List<StoredTable> tablesIn(Catalog catalog, PartStore store, Predicate<TableName> wanted) throws IOException {
        List<StoredTable> tables = new ArrayList<>();
        for (TableName owner : catalog.names()) {
            TableVersion version = owner.isRejects()
                    ? null
                    : choose(new KeptVersions(owner, catalog.versions(owner))).orElse(null);
            if (version != null) {
                tables.add(wanted.test(owner) ? read(catalog, store, owner, version) : StoredTable.absent(owner));
                if (wanted.test(owner.rejects())) {
                    tables.add(read(catalog, store, owner.rejects(), version));
                }
            }
        }
        return tables;
    }

    private static StoredTable read(Catalog catalog, PartStore store, TableName table, TableVersion version)
            throws IOException {
        return store.requireAll(catalog.table(table, version), version);
    }

    private Optional<TableVersion> choose(KeptVersions kept) {
        Long number = versions.get(kept.table());
        if (number != null || time == null) {
            return Optional.of(number != null ? kept.get(number) : kept.newest());
        }
        Optional<TableVersion> version = kept.at(time);
        // A wildcard may pass over a table that was not there yet, but not over one whose rows are forgotten.
        if (version.isEmpty()
                && needed.stream()
                        .anyMatch(name ->
                                name.owner().covers(kept.table()) && (!name.isWildcard() || kept.hasExpired()))) {
            throw kept.noneAt(time);
        }
        return version;
    }

    private static Instant timeOf(String text) {
        String iso = text.strip().replaceFirst(" ", "T");
        try {
            if (!iso.contains("T")) {
                return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            // SQL writes an offset of whole hours as +01.
            String full =
                    iso.replaceFirst("(T.*[+-]\\d\\d)(\\d\\d)$", "$1:$2").replaceFirst("(T.*[+-]\\d\\d)$", "$1:00");
            return DateTimeFormatter.ISO_DATE_TIME.parseBest(full, ZonedDateTime::from, LocalDateTime::from)
                            instanceof ZonedDateTime zoned
                    ? zoned.toInstant()
                    : LocalDateTime.parse(full).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException notATime) {
            throw DecantException.usage(
                    "--as-of " + text + " is neither a time nor TABLE=VERSION",
                    "write it as 2025-03-01, '2025-03-01 14:30' (in UTC), 2025-03-01T14:30:00+01:00 or orders=2");
        }
    }
}
