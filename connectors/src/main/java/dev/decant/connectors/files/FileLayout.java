package dev.decant.connectors.files;

import dev.decant.destination.DestinationContext;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.CommitOptions;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.template.Placement;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each input the path of its file. Making one refuses the options that such files cannot honour. */
final class FileLayout {
    private static final Pattern EXTENSIONS =
            Pattern.compile("(?i)(?<=[^/])(\\.[a-z][a-z0-9]{0,7})?(\\.(" + UnpackOptions.COMPRESSION_ENDINGS + "))?$");
    private static final Pattern UNSAFE = Pattern.compile("(?s)(.*/)?\\.{0,2}(/.*)?|.*\\p{Cntrl}.*");

    private final Place place;
    private final TableOptions options;
    private final Variables variables;
    private final Template template;
    private final FileFormat format;

    FileLayout(Place place, DestinationContext context) {
        CommitOptions commit = context.options().commit;
        String text = Objects.requireNonNullElse(
                commit.layout,
                commit.mode == Mode.APPEND ? "${table}/${name}-${run}.parquet" : "${table}/${name}.parquet");
        this.place = place;
        this.options = context.options();
        this.variables = context.variables();
        this.template = Template.parse(text);
        this.format = FileFormat.of(text)
                .orElseThrow(() -> refusal(
                        "--layout " + text + " names no format",
                        "end it in .parquet, .csv or .jsonl; the last two may have .gz after them"));
        Set<String> known = new TreeSet<>(variables.bindings().keySet());
        known.addAll(CommitOptions.LAYOUT_NAMES);
        context.options().source.each.forEach(each -> known.add(each.split("=", 2)[0].strip()));
        for (String name : template.names()) {
            if (!known.contains(name)) {
                throw Variables.unknownName(name, known);
            }
        }
        if (commit.mode == Mode.MERGE) {
            throw refusal(
                    "--mode merge changes single rows, and this destination holds one whole file for each input",
                    "merge into the warehouse or a database, and send a model of that table here");
        }
        if (commit.mode == Mode.APPEND && !template.names().contains("run")) {
            throw refusal(
                    "--mode append keeps every content of an input, and --layout gives them all one path",
                    "put ${run} in the layout, or use --mode sync to keep the latest");
        }
        if (commit.partition != null || !commit.cluster.isEmpty()) {
            throw refusal(
                    "--partition and --cluster regroup rows, and this destination holds each input's rows as they came",
                    "arrange the files with --layout instead");
        }
    }

    boolean isModel() {
        return options.isModel();
    }

    boolean hasSql() {
        return options.sql.isGiven();
    }

    FileFormat format() {
        return format;
    }

    /** The path of the bad rows that go with a file. */
    static String rejectsOf(TableName table, String path) {
        return table.rejects() + "/" + (path.startsWith(table + "/") ? path.substring(path.indexOf('/') + 1) : path);
    }

    String pathOfModel(TableName table) {
        return render(table, table.name(), 1, Map.of());
    }

    String pathOf(TableName table, LoadedInput input) {
        Place origin = input.place();
        String name = origin.input().replaceFirst("(?s)^\\w+://[^/]*/?([^?]*).*", "$1");
        String path =
                withoutExtensions(name) + (origin.member().isEmpty() ? "" : "/" + withoutExtensions(origin.member()));
        path = Stream.of(path.split("[/!]", -1))
                .filter(part -> !part.matches("\\.{0,2}"))
                .collect(Collectors.joining("/"));
        if (input.wasStream()) {
            // A pipe's name does not tell one load from the next.
            path = template.names().contains("run") ? "stdin" : "stdin-" + input.run();
        }
        return render(table, path.isEmpty() ? table.name() : path, input.run(), input.values());
    }

    private String render(TableName table, String path, long run, Map<String, String> values) {
        Map<String, String> all = new HashMap<>(Map.of(
                "table", table.toString(),
                "name", path.substring(path.lastIndexOf('/') + 1).replaceFirst("^[._]+(?=.)", ""),
                "path", path,
                "run", Long.toString(run)));
        all.putAll(variables.bindings());
        all.putAll(values);
        LocalDate date = LocalDate.parse(Objects.requireNonNull(all.remove(Variables.DATE)));
        all.replaceAll((name, value) -> Template.escape(value));
        String rendered = template.render(new Variables(all, Map.of(), date, variables.secrets()), Placement.TEXT)
                .name();
        if (UNSAFE.matcher(rendered).matches() || rendered.startsWith(Manifest.FOLDER)) {
            throw refusal(
                    "--layout gives '" + rendered + "', which is no path below this folder",
                    "make it a relative path, with no part that is empty or ..");
        }
        return rendered;
    }

    private static String withoutExtensions(String path) {
        return EXTENSIONS.matcher(path).replaceFirst("");
    }

    private DecantException refusal(String reason, String remedy) {
        return DecantException.usage(place, reason, remedy);
    }
}
