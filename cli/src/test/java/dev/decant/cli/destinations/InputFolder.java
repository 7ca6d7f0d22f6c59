package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of CSV files to which things happen at random. Every row that it ever writes is different. */
final class InputFolder {
    private static final List<String> NAMES = List.of("in/a.csv", "in/b.csv", "in/p9.csv", "in/p10.csv", "in/x.csv");

    /** A file's rows, and its time of modification in seconds. */
    record File(List<String> rows, long time) {}

    enum Event {
        ADD,
        EDIT,
        GROW,
        CUT,
        REVERT,
        MOVE,
        SWAP,
        COPY,
        PACK,
        ROTATE,
        TOUCH,
        DELETE
    }

    private final Path folder;
    private final Random random;
    private final int mostRows;
    private final Map<String, File> files = new TreeMap<>();
    private final List<List<String>> contents = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private long clock = 1_700_000_000;
    private int rowsMade;

    InputFolder(Path folder, Random random, int mostRows) {
        this.folder = folder;
        this.random = random;
        this.mostRows = mostRows;
    }

    Map<String, File> files() {
        return new TreeMap<>(files);
    }

    /** What has happened so far, for the message of a failure. */
    List<String> log() {
        return log;
    }

    /** Brings rows that the next load must commit: in a new file or at the end of one, or else in place of one's own. */
    void addRows(boolean onlyAdds) throws IOException {
        String name = pick(NAMES);
        List<String> before = files.containsKey(name) && (onlyAdds || random.nextBoolean())
                ? files.get(name).rows()
                : List.of();
        write(name, Stream.concat(before.stream(), newRows().stream()).toList());
    }

    void changeAnything() throws IOException {
        List<String> present = new ArrayList<>(files.keySet());
        Event event = present.isEmpty() ? Event.ADD : pick(List.of(Event.values()));
        String name = present.isEmpty() ? "" : pick(present);
        String other = pick(NAMES);
        File file = files.get(name);
        log.add(event + " " + name + " " + other);
        switch (event) {
            case ADD -> write(other, newRows());
            case EDIT -> write(name, edited(file.rows()));
            case GROW ->
                write(
                        name,
                        Stream.concat(file.rows().stream(), newRows().stream()).toList());
            case CUT ->
                write(name, file.rows().subList(0, random.nextInt(file.rows().size() + 1)));
            case REVERT -> write(name, pick(contents));
            case MOVE -> move(name, other, file, false);
            case SWAP -> {
                String second = pick(present);
                put(name, files.get(second));
                put(second, file);
            }
            case COPY -> put(other, random.nextBoolean() ? file : new File(file.rows(), ++clock));
            case PACK -> move(name, name.endsWith(".gz") ? name : name + ".gz", file, random.nextInt(3) == 0);
            case ROTATE -> {
                move(name, name.endsWith(".csv") ? name + ".1" : name, file, false);
                write(name.endsWith(".csv") ? name : other, newRows());
            }
            case TOUCH -> write(name, file.rows());
            case DELETE -> {
                delete(name);
                if (files.isEmpty()) {
                    write(other, newRows());
                }
            }
        }
    }

    /** Puts the folder back as it was, as a user does who has been stopped. */
    void restore(Map<String, File> earlier) throws IOException {
        log.add("restore");
        for (String name : List.copyOf(files.keySet())) {
            delete(name);
        }
        for (Map.Entry<String, File> file : earlier.entrySet()) {
            put(file.getKey(), file.getValue());
        }
    }

    private List<String> edited(List<String> rows) {
        List<String> edited = new ArrayList<>(rows);
        if (!rows.isEmpty()) {
            int at = random.nextInt(rows.size());
            edited.set(at, newRow(rows.get(at).substring(0, rows.get(at).indexOf(','))));
        }
        return edited;
    }

    private List<String> newRows() {
        List<String> rows = new ArrayList<>();
        for (int count = 1 + random.nextInt(mostRows); count > 0; count--) {
            rows.add(newRow(Integer.toString(random.nextInt(3 * mostRows))));
        }
        return rows;
    }

    /** The versions are all different, and in no order. */
    private String newRow(String id) {
        return id + "," + (1_000_000 + ++rowsMade * 7919L % 1_000_003) + ",2024-01-0" + (1 + random.nextInt(3));
    }

    private void move(String from, String to, File file, boolean keeps) throws IOException {
        if (!keeps) {
            delete(from);
        }
        put(to, file);
    }

    private void write(String name, List<String> rows) throws IOException {
        contents.add(rows);
        put(name, new File(rows, ++clock));
    }

    private void put(String name, File file) throws IOException {
        files.put(name, file);
        String text = file.rows().stream().map(row -> row + "\n").collect(joining("", "id,version,at\n", ""));
        Path path =
                Decant.in(folder).write(name, name.endsWith(".gz") ? TestArchives.gzip(text) : text.getBytes(UTF_8));
        Files.setLastModifiedTime(path, FileTime.fromMillis(file.time() * 1000));
    }

    private void delete(String name) throws IOException {
        files.remove(name);
        Files.delete(folder.resolve(name));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
