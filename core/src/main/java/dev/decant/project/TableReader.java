package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.options.TableOptions;
import dev.decant.project.FlagValues.FlagValue;
import dev.decant.template.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the declaration of one table. Its keys are the flags of {@link TableOptions}, whatever stages that holds. */
final class TableReader {
    /** The one key that is no flag. */
    static final String DESCRIPTION = "description";

    private record Written(OptionKey key, Yaml.Entry entry, List<FlagValue> values) {}

    private final Path folder;
    private final Set<String> overridden;
    private final ProjectErrors mistakes;
    private final TableOptions options = new TableOptions();
    private final Map<String, OptionKey> keys;
    private final Set<String> eachNames = new LinkedHashSet<>();

    /** The overridden variables are those that {@code --var} sets. */
    TableReader(Path folder, Map<String, OptionKey> keys, Set<String> overridden, ProjectErrors mistakes) {
        this.keys = keys;
        this.folder = folder;
        this.overridden = overridden;
        this.mistakes = mistakes;
    }

    /** Where the declaration has mistakes, the table serves only to find more of them. */
    Table read(TableName name, Place place, List<Yaml.Entry> entries, Names projectNames) {
        int earlierMistakes = mistakes.count();
        List<Written> written = new ArrayList<>();
        String description = "";
        for (Yaml.Entry entry : entries) {
            if (entry.key().equals(DESCRIPTION)) {
                description =
                        mistakes.attempt(entry.place(), entry::text).orElse("").strip();
            } else {
                mistakes.check(entry.place(), () -> written.add(valuesOf(entry)));
            }
        }
        boolean hasSince = written.stream().anyMatch(one -> one.key().name().equals(Variables.SINCE));
        if (written.stream().anyMatch(one -> one.key().name().equals("each-sql"))) {
            written.forEach(one -> addRowColumns(one, projectNames));
        }
        Names names = projectNames.with(eachNames).with(hasSince ? List.of(Variables.SINCE) : List.of());
        OptionReader reader = new OptionReader(folder, names, eachNames, mistakes);
        Map<Yaml.Entry, List<FlagValue>> bound = new LinkedHashMap<>();
        for (Written one : written) {
            mistakes.attempt(one.entry().place(), () -> reader.bind(options, one.key(), one.entry(), one.values()))
                    .filter(values -> values.size() == one.values().size())
                    .ifPresent(values -> bound.put(one.entry(), values));
        }
        TableReview review = new TableReview(name, options, names, eachNames, mistakes);
        bound.forEach(review::checkKey);
        // A key that is misspelt or refused would be reported again, as one that is lacking.
        if (mistakes.count() == earlierMistakes) {
            mistakes.check(place, review::checkWhole);
        }
        return new Table(name, place, description, options, review.tablesRead());
    }

    private Written valuesOf(Yaml.Entry entry) {
        OptionKey key = keys.get(entry.key());
        if (key == null) {
            boolean isIndentedTable = entry.value() instanceof Yaml.Mapping inner
                    && (inner.entries().containsKey("from") || inner.entries().containsKey("sql"));
            throw entry.unknown(
                    Stream.concat(keys.keySet().stream(), Stream.of(DESCRIPTION))
                            .toList(),
                    isIndentedTable
                            ? "if it is a table, indent it as far as the others, and name it dataset.name to group it"
                            : "a table's keys are the flags that decant load --help-all lists");
        }
        if (!key.name().equals("each")) {
            return new Written(key, entry, FlagValues.of(key, entry));
        }
        // Even if their values have a mistake, the variables exist for the other keys.
        if (entry.value() instanceof Yaml.Mapping variables) {
            eachNames.addAll(variables.entries().keySet());
        }
        return new Written(
                key,
                entry,
                FlagValues.of(key, entry).stream().map(this::eachValue).toList());
    }

    /** {@code --var} takes the place of the values that {@code each} gives a variable of its name. */
    private FlagValue eachValue(FlagValue value) {
        String name = value.text().split("=", 2)[0];
        eachNames.add(name);
        return overridden.contains(name) ? new FlagValue(value.place(), name + "=${" + name + "}") : value;
    }

    /** Only running {@code each-sql} shows its columns, so until then any name that is not known may be one. */
    private void addRowColumns(Written written, Names projectNames) {
        Pattern use = switch (written.key().name()) {
            case "from", "links", "params", "headers", "body", "oauth" ->
                Pattern.compile("\\$\\{\\s*+([\\p{L}\\p{N}_]++)(?!\\.)");
            case "jq" -> Pattern.compile("\\$(\\p{Ll}[\\p{L}\\p{N}_]*)");
            case "tag" -> Pattern.compile("([\\p{L}\\p{N}_]+)");
            default -> null;
        };
        if (use != null) {
            written.values().stream()
                    .flatMap(value -> use.matcher(value.text()).results())
                    .map(match -> match.group(1))
                    .filter(name -> !projectNames.known().contains(name))
                    .forEach(eachNames::add);
        }
    }
}
