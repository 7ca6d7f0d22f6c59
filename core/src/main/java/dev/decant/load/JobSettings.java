package dev.decant.load;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.decant.destination.Change;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.flow.digest.ContentHash;
import dev.decant.load.plan.Settings;
import dev.decant.options.CommitOptions;
import dev.decant.options.DecodeOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TableOptions;
import dev.decant.options.TypeOptions;
import dev.decant.schema.ColumnNames;
import dev.decant.template.Placement;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import dev.decant.warehouse.Snapshot;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Works out the {@link Settings} of a job. */
final class JobSettings {
    /** Options of the reading stages that are about the table's rows, or that shape nothing. */
    private static final Pattern NOT_READING = Pattern.compile("--(columns|tag|rename|max-.*)");

    private static final Pattern VARIABLE = Pattern.compile("[$@]([\\p{L}\\p{N}_]+)");

    private final Map<String, String> hashes = new TreeMap<>();

    private JobSettings() {}

    /** Those of a job that starts the table anew. */
    static Settings of(Job job, Programs programs, LoadContext context) throws IOException {
        JobSettings settings = new JobSettings();
        settings.addShape(job, programs);
        settings.addCommit(job, context);
        return new Settings(settings.hashes);
    }

    private void addShape(Job job, Programs programs) {
        TableOptions options = job.options();
        put("--jq", programs.jq());
        put("--sql", programs.sql());
        put("--dialect", programs.sql() != null && options.engine.isGoogleSql() ? "bigquery" : null);
        put("--columns", options.type.columns);
        put("--layout", options.commit.layout);
        put("--edition", editionOf(job));
        put("--delete-when", options.increment.deleteWhen);
        // To start or stop following a column is to read its rows again, which only a merge can bear.
        put("--since", job.rules().upserts() ? null : options.increment.since);
        put(
                "--tag",
                options.type.tag.stream()
                        .filter(tag -> !tag.equals(Change.INPUT_COLUMN))
                        .toList());
        Map<String, String> bindings = job.variables().bindings();
        Set<String> used = variablesIn(programs.jq() + " " + programs.sql());
        used.addAll(options.type.tag);
        if (!options.isModel()) {
            // The date is a value of each input.
            used.remove(Variables.DATE);
        }
        used.forEach(name -> put("--var " + name, bindings.get(name)));
        put(Settings.FROM, options.source.from);
        put(Settings.MEMBERS, options.unpack.members);
        if (!options.type.rename.isEmpty()) {
            hashes.put(
                    Settings.RENAMES,
                    options.type.rename.stream().map(ContentHash::of).collect(joining(" ")));
        }
        if (options.type.tag.contains(Change.INPUT_COLUMN) || job.rules().replacesOwnRows()) {
            hashes.put(Settings.TAGGED, job.rules().replacesOwnRows() ? Settings.TAG_BY_SYNC : "tag");
        }
        hashes.put(options.isModel() ? Settings.MODEL : Settings.READING, readingOf(options));
    }

    private void addCommit(Job job, LoadContext context) throws IOException {
        CommitOptions commit = job.options().commit;
        put(
                Settings.KEY,
                commit.key.stream().map(ColumnNames::normalize).sorted().toList());
        put(Settings.LATEST, commit.latest == null ? null : ColumnNames.normalize(commit.latest));
        if (!job.layout().isPlain()) {
            put(Settings.LAYOUT, commit.partition + " " + commit.cluster);
        }
        if (job.isDeclared()) {
            hashes.put(Settings.DECLARED, "yes");
        }
        if (commit.checks.isEmpty()) {
            return;
        }
        // A check that held may fail once a variable or another table has changed.
        List<String> checks = new ArrayList<>(commit.checks);
        Map<String, String> bindings = job.variables().bindings();
        variablesIn(checks.toString()).stream()
                .map(bindings::get)
                .filter(Objects::nonNull)
                .forEach(checks::add);
        Set<TableName> others = Checks.parse(commit.checks).tables();
        others.remove(job.table());
        if (!others.isEmpty()) {
            try (Snapshot snapshot = context.warehouse().snapshot(others::contains)) {
                for (TableName name : others) {
                    Optional<StoredTable> table =
                            context.remote().has(name) ? context.remote().outline(name) : snapshot.table(name);
                    checks.add(Long.toString(table.map(StoredTable::version).orElse(0L)));
                }
            }
        }
        put(Settings.CHECKS, checks);
    }

    private static Set<String> variablesIn(String text) {
        return VARIABLE.matcher(text).results().map(match -> match.group(1)).collect(toCollection(TreeSet::new));
    }

    private void put(String name, @Nullable String text) {
        if (text != null) {
            // How an editor ends a file and its lines is no change to a program.
            hashes.put(
                    name,
                    ContentHash.of(
                            text.replace("\r\n", "\n").replace("\uFEFF", "").strip()));
        }
    }

    private void put(String name, List<String> values) {
        if (!values.isEmpty()) {
            put(name, String.join("\0", values));
        }
    }

    /** It is filled in for a fixed day, so that a source which holds the date stays one edition. */
    private static @Nullable String editionOf(Job job) {
        String label = job.options().commit.edition;
        return label == null
                ? null
                : Template.parse(label)
                        .render(job.variables().on("2000-01-01"), Placement.TEXT)
                        .name();
    }

    /** Found by reflection, so that a new option of these stages cannot be forgotten here. */
    private static String readingOf(TableOptions options) {
        Set<String> given = new TreeSet<>();
        addGiven(options.decode, new DecodeOptions(), given);
        addGiven(options.read, new ReadOptions(), given);
        addGiven(options.type, new TypeOptions(), given);
        return String.join(" ", given);
    }

    private static void addGiven(Object stage, Object defaults, Set<String> given) {
        try {
            for (Field field : stage.getClass().getFields()) {
                String value = String.valueOf(field.get(stage));
                // The first annotation that Java reads takes 12 ms, so those of defaults are left unread.
                Option option =
                        value.equals(String.valueOf(field.get(defaults))) ? null : field.getAnnotation(Option.class);
                if (option != null && !NOT_READING.matcher(option.names()[0]).matches()) {
                    given.add(option.names()[0] + "=" + ContentHash.of(value));
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
