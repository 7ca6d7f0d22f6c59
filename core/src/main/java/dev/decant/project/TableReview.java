package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.load.Checks;
import dev.decant.load.EachRows;
import dev.decant.load.Loader;
import dev.decant.options.TableOptions;
import dev.decant.options.TypeOptions;
import dev.decant.project.FlagValues.FlagValue;
import dev.decant.query.Query;
import dev.decant.query.Select;
import dev.decant.report.Reporter;
import dev.decant.schema.Partitioning;
import dev.decant.source.http.OAuth;
import dev.decant.source.http.Rate;
import dev.decant.source.paging.Paging;
import dev.decant.stage.JqStage;
import dev.decant.stage.RejectLimit;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import dev.decant.typing.infer.ColumnOptions;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds what a table's load would refuse, before any table is loaded, and learns which other tables it reads. */
final class TableReview {
    private static final TableName INPUT = TableName.parse("input");
    private static final Pattern DBT_TEMPLATE = Pattern.compile("(?m)^[^'\\n-]*\\{\\{-?\\s*(ref|source|config|var)\\(");

    private final TableName name;
    private final TableOptions options;
    private final Names names;
    private final Set<String> eachNames;
    private final ProjectErrors mistakes;
    private final Set<TableName> reads = new LinkedHashSet<>();

    TableReview(TableName name, TableOptions options, Names names, Set<String> eachNames, ProjectErrors mistakes) {
        this.eachNames = eachNames;
        this.name = name;
        this.options = options;
        this.names = names;
        this.mistakes = mistakes;
    }

    /** Checks the values of a key, each at its own line. */
    void checkKey(Yaml.Entry entry, List<FlagValue> values) {
        for (FlagValue value : values) {
            mistakes.check(value.place(), () -> checkValue(entry.key(), value.text()));
        }
        if (!values.isEmpty()) {
            mistakes.check(entry.place(), () -> checkTogether(entry.key()));
        }
    }

    /** Checks that the keys go together. */
    void checkWhole() {
        if (name.isRejects()) {
            throw DecantException.usage(
                    name + " is the name kept for the bad rows of " + name.owner(), "choose another name");
        }
        if (options.source.from.isEmpty() && !options.sql.isGiven()) {
            throw DecantException.usage(
                    "the table " + name + " has neither 'from' nor 'sql'",
                    "add its inputs, or a query over other tables, here or in " + ModelFiles.FOLDER + "/" + name
                            + ".sql");
        }
        Loader.validate(options);
        checkWatch();
        if (options.sql.each == null) {
            names.variables().since(Variables.SINCE).expand(options.source.each, Table.templatesOf(options.source));
        }
    }

    Set<TableName> tablesRead() {
        return reads;
    }

    private void checkValue(String key, String text) {
        switch (key) {
            case "from" -> checkFrom(text);
            case "links" -> checkRegex(text);
            case "each" -> checkEach(text);
            case "each-sql" -> checkEachSql(text);
            case "rate" -> Rate.parse(text);
            case "jq" -> checkJq();
            case "jq-file" -> {
                program(Objects.requireNonNull(options.jq.file), text);
                checkJq();
            }
            case "sql" -> checkSql(text);
            case "sql-file" -> checkSql(program(Objects.requireNonNull(options.sql.file), text));
            case "schedule" -> new Schedule(text, ZoneOffset.UTC);
            case "timezone" -> options.trigger.zone();
            case "watch-every", "watch-quiet" -> checkSeconds(key, text);
            case "partition" -> Partitioning.parse(text, options.commit.maxPartitions);
            case "max-rejects" -> RejectLimit.parse(text);
            case "checks" ->
                Checks.parse(List.of(text)).tables().stream()
                        .filter(table -> !table.equals(name))
                        .forEach(table -> reads.add(table.owner()));
            default -> {
                // The option's converter has checked it.
            }
        }
    }

    private void checkTogether(String key) {
        switch (key) {
            case "paging" -> Paging.of(options.source.paging);
            case "oauth" -> OAuth.validate(options.source.oauth);
            case "columns" -> checkAlone(alone -> alone.columns = options.type.columns);
            case "types" -> checkAlone(alone -> alone.types = options.type.types);
            case "date-format" -> checkAlone(alone -> alone.dateFormat = options.type.dateFormat);
            case "decimal" -> checkAlone(alone -> alone.decimal = options.type.decimal);
            case "tag" -> checkTags();
            default -> {
                // Its values do not bear on each other.
            }
        }
    }

    private void checkWatch() {
        boolean isWeb = options.source.from.stream().anyMatch(from -> from.matches("(?is)https?://.*"));
        if (options.trigger.watch && (options.isModel() || isWeb)) {
            throw DecantException.usage(
                    "only folders, SFTP servers and buckets can be watched",
                    isWeb
                            ? "give the table a schedule instead"
                            : "remove 'watch': a model follows the tables that it reads");
        }
    }

    private static void checkSeconds(String key, String text) {
        double seconds = Double.parseDouble(text);
        if (!(seconds >= 0 && seconds <= Duration.ofDays(1).toSeconds())) {
            throw DecantException.usage("'" + key + "' cannot be " + text, "give from 0 to 86400 seconds");
        }
    }

    private static void checkFrom(String from) {
        if (from.equals("-")) {
            throw DecantException.usage(
                    "a project's table cannot read standard input", "name a file, or pipe into decant load");
        }
    }

    private static void checkRegex(String links) {
        try {
            Pattern.compile(links.replaceAll("\\$\\{[^}]*}", "x"));
        } catch (PatternSyntaxException e) {
            throw DecantException.usage(
                    "'links' is not a regular expression: " + e.getDescription(), "write it as in \\.csv$, not *.csv");
        }
    }

    private void checkEach(String entry) {
        String variable = entry.split("=", 2)[0];
        names.variables().expand(List.of(entry), List.of(Template.parse("${" + variable + "}")));
    }

    private void checkEachSql(String query) {
        Select select = EachRows.parse(query, options.engine).select();
        select.tables().stream()
                .map(TableName::owner)
                .filter(table -> !table.equals(name))
                .forEach(reads::add);
        names.requireBound(select.variables());
    }

    private void checkJq() {
        Set<String> perInput = new HashSet<>(eachNames);
        perInput.add(Variables.DATE);
        try {
            Objects.requireNonNull(JqStage.of(options.jq, names.variables().bindings(), Reporter.SILENT))
                    .program(perInput);
        } catch (IOException | DecantException e) {
            // The stage names its flag as the place, where the key's line is of more use.
            DecantException error = Failures.explain(e);
            throw DecantException.usage("jq: " + error.reason().stripTrailing(), error.remedy());
        }
    }

    private void checkTags() {
        Set<String> known = new TreeSet<>(eachNames);
        known.addAll(List.of(INPUT.name(), Variables.DATE));
        for (String tag : options.type.tag) {
            if (!known.contains(tag.strip())) {
                throw DecantException.usage(
                        "there is no '" + tag + "' to tag rows with", "choose from " + String.join(", ", known));
            }
        }
    }

    /** Each of these keys is checked alone, so that its mistake hides no other's. */
    private static void checkAlone(Consumer<TypeOptions> setting) {
        TypeOptions alone = new TypeOptions();
        setting.accept(alone);
        new ColumnOptions(alone);
    }

    private void checkSql(String query) {
        if (DBT_TEMPLATE.matcher(query).find()) {
            throw DecantException.usage(
                    "the SQL holds one of dbt's templates, which Decant does not fill in",
                    "write a table by its plain name, a variable as $name, and the model's keys in " + Project.FILE);
        }
        Select select = Query.parse(query, Place.NOWHERE, options.engine).select();
        for (TableName table : select.tables()) {
            // Only a model cannot read what it has loaded before.
            if (options.isModel()
                    || !(table.owner().equals(INPUT) || table.owner().equals(name))) {
                reads.add(table.owner());
            }
        }
        names.requireBound(select.variables());
    }

    private String program(Path file, String written) {
        try {
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            names.checkProgram(text);
            return text;
        } catch (CharacterCodingException e) {
            throw DecantException.usage(written + " is not UTF-8", "save it again, with UTF-8 as its encoding");
        } catch (IOException e) {
            throw DecantException.usage(
                    "cannot read " + written + ": " + Failures.explain(e).reason(),
                    "paths are relative to " + Project.FILE);
        }
    }
}
