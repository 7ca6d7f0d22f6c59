package dev.decant.cli;

import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of inputs that changes at random, and in plain lists, the table that loading it should give. */
final class TableModel {
    private static final int NAMES = 6;

    private final Path folder;
    private final Mode mode;
    private final Random random;
    private final int mostRows;
    private final Map<String, List<String>> files = new TreeMap<>();
    private final List<List<String>> contents = new ArrayList<>();
    private final Map<String, String> rowsByKey = new HashMap<>();
    private List<Entry> loaded = new ArrayList<>();

    private record Entry(String name, List<String> rows) {}

    TableModel(Path folder, Mode mode, Random random, int mostRows) {
        this.folder = folder;
        this.mode = mode;
        this.random = random;
        this.mostRows = mostRows;
    }

    /** The command that loads the folder into the table {@code t}. */
    String[] command(boolean partitioned) {
        return ("load t in --mode " + mode + (mode == Mode.MERGE ? " --key id" : "")
                        + (partitioned ? " --partition day(at)" : ""))
                .split(" ", -1);
    }

    /** Selects the rows as {@link #rows} writes them. */
    String query(String table) {
        return "SELECT id, version, \"at\"" + (mode == Mode.SYNC ? ", input" : "") + " FROM " + table;
    }

    /** Adds, changes, restores, copies, renames or removes a file. */
    void changeAnything() throws IOException {
        String name = "in/" + random.nextInt(NAMES) + ".csv";
        List<String> present = new ArrayList<>(files.keySet());
        int choice = present.isEmpty() ? 0 : random.nextInt(6);
        if (choice < 2) {
            write(name, newContent());
        } else if (choice == 2) {
            write(name, contents.get(random.nextInt(contents.size())));
        } else {
            String other = present.get(random.nextInt(present.size()));
            List<String> content = files.remove(other);
            Files.delete(folder.resolve(other));
            if (choice > 3 || files.isEmpty()) {
                write(name, content);
            }
        }
    }

    /** Makes sure that the next load has rows to commit. */
    void addRows() throws IOException {
        write("in/" + (mode == Mode.ONCE ? NAMES + contents.size() : random.nextInt(NAMES)) + ".csv", newContent());
    }

    /** Takes away the files that {@code once} refuses, as a user would have to. */
    void restoreChanged() throws IOException {
        for (Entry entry : loaded) {
            if (files.containsKey(entry.name())) {
                write(entry.name(), entry.rows());
            }
        }
    }

    /** Loads the folder, unless the mode refuses to. */
    boolean load() {
        List<Entry> next = mode == Mode.REPLACE ? new ArrayList<>() : new ArrayList<>(loaded);
        for (Map.Entry<String, List<String>> file : files.entrySet()) {
            Entry now = new Entry(file.getKey(), file.getValue());
            if (next.contains(now)) {
                continue;
            }
            boolean isKnownName = next.stream().anyMatch(entry -> entry.name().equals(now.name()));
            if (isKnownName && mode == Mode.ONCE) {
                return false;
            }
            Optional<Entry> old = next.stream()
                    .filter(entry -> entry.rows().equals(now.rows()) && hasLeftItsName(entry))
                    .findFirst();
            if (old.isPresent() && (!isKnownName || mode == Mode.APPEND)) {
                next.set(next.indexOf(old.get()), now);
                continue;
            }
            next.removeIf(entry -> mode != Mode.APPEND && entry.name().equals(now.name()));
            next.add(now);
            now.rows().forEach(row -> rowsByKey.put(row.substring(0, row.indexOf(',')), row));
        }
        loaded = next;
        return true;
    }

    /** The table, sorted as text. */
    List<String> rows() {
        Stream<String> rows = loaded.stream()
                .flatMap(entry -> entry.rows().stream().map(row -> mode == Mode.SYNC ? row + "," + entry.name() : row));
        return (mode == Mode.MERGE ? rowsByKey.values().stream() : rows)
                .sorted()
                .toList();
    }

    private boolean hasLeftItsName(Entry entry) {
        return mode == Mode.APPEND ? !entry.rows().equals(files.get(entry.name())) : !files.containsKey(entry.name());
    }

    private List<String> newContent() {
        List<String> rows = new ArrayList<>();
        for (int count = 1 + random.nextInt(mostRows); count > 0; count--) {
            rows.add(random.nextInt(2 * mostRows) + "," + contents.size() + ",2024-01-0" + (1 + random.nextInt(3)));
        }
        contents.add(rows);
        return rows;
    }

    private void write(String name, List<String> rows) {
        files.put(name, rows);
        Decant.in(folder).write(name, "id,version,at\n" + String.join("\n", rows) + "\n");
    }
}
