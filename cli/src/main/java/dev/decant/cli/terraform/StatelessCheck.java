package dev.decant.cli.terraform;

import dev.decant.destination.TableName;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.project.Outline;
import dev.decant.project.Table;
import dev.decant.report.Reporter;
import dev.decant.template.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Tells which tables can be loaded by a job that starts with an empty disk and loses it at the end. */
final class StatelessCheck {
    private final Outline outline;
    private final Reporter reporter;
    private final Map<TableName, Table> tables = new LinkedHashMap<>();
    private final Set<TableName> named = new HashSet<>();

    private record Obstacle(String reason, String remedy) {}

    StatelessCheck(Outline outline, Reporter reporter) {
        this.outline = outline;
        this.reporter = reporter;
        outline.tables().forEach(table -> tables.put(table.name(), table));
    }

    /** Whether a job could load the table. If not, it warns, once. */
    boolean admits(Table table) {
        Optional<Obstacle> obstacle = lasts(table)
                ? obstacleToRunning(table)
                : Optional.of(new Obstacle(
                        "its rows would be lost with the job's disk",
                        "give it a 'to' in BigQuery, a bucket or PostgreSQL"));
        if (obstacle.isPresent() && named.add(table.name())) {
            reporter.warn(
                    table.place(),
                    table.name() + " cannot run in the cloud, and is left out: "
                            + obstacle.get().reason(),
                    obstacle.get().remedy());
        }
        return obstacle.isEmpty();
    }

    /** The table and the admitted models that follow it, in their order. */
    List<TableName> withFollowers(Table first) {
        List<TableName> run = new ArrayList<>(List.of(first.name()));
        for (Table model : followers(first)) {
            boolean isStep = !lasts(model) && !outline.project().isAnswer(model.name());
            if (!isStep && admits(model)) {
                run.add(model.name());
            }
        }
        return run;
    }

    /** A server runs every model that follows a load, and one that is not admitted would replace rows that last. */
    boolean isSafeToServe(Table table) {
        return followers(table).stream().filter(this::lasts).allMatch(this::admits);
    }

    private List<Table> followers(Table first) {
        List<Table> models = new ArrayList<>();
        Set<TableName> changed = new HashSet<>(Set.of(first.name()));
        for (Table table : tables.values()) {
            if (table.options().isModel() && table.reads().stream().anyMatch(changed::contains)) {
                changed.add(table.name());
                models.add(table);
            }
        }
        return models;
    }

    private Optional<Obstacle> obstacleToRunning(Table table) {
        String engine = table.options().engine.engine;
        if (engine.startsWith("dataproc://") && !engine.contains("staging=")) {
            return Optional.of(new Obstacle(
                    "a job may not make or seek a bucket for Dataproc",
                    "add ?staging=gs://BUCKET/FOLDER to its engine"));
        }
        if (engine.equalsIgnoreCase("yarn")) {
            return Optional.of(new Obstacle("a job cannot reach YARN", "use engine: dataproc://PROJECT/REGION"));
        }
        if (Image.filesOf(table, outline).stream().anyMatch(file -> !file.startsWith(outline.folder()))) {
            return Optional.of(new Obstacle(
                    "it reads a file outside the project's folder, which the image does not hold",
                    "move the file into the folder, or into a bucket"));
        }
        boolean usesSftp = outline.project().locationsOf(table).anyMatch(source -> source.startsWith("sftp://"));
        if (usesSftp && table.options().source.hostKey == null && table.options().source.knownHosts == null) {
            return Optional.of(new Obstacle("a job has no ~/.ssh to know the server by", "give it a host-key"));
        }
        return table.reads().stream()
                .filter(read -> !read.owner().equals(table.name()) && !read.isWildcard())
                .flatMap(read -> obstacleToReading(table, read).stream())
                .findFirst();
    }

    /** A run loads what a table reads first. What local SQL reads from the warehouse is then only that run's. */
    private Optional<Obstacle> obstacleToReading(Table reader, TableName name) {
        Table read = tables.get(name.owner());
        boolean inBigQuery = reader.options().engine.isBigQuery()
                && (read == null || read.options().commit.to.stream().anyMatch(to -> to.startsWith("bigquery://")));
        boolean isFetched = read != null && !read.isInWarehouse() && lasts(read);
        if (!inBigQuery && !isFetched && (read == null || !isRebuiltWhole(read))) {
            return Optional.of(new Obstacle(
                    "it reads " + name + " from the warehouse, which a job would find empty or incomplete",
                    "send " + name + " to BigQuery and run this SQL there with 'engine', or load " + name
                            + " into the warehouse with mode: replace"));
        }
        return read == null
                ? Optional.empty()
                : obstacleToRunning(read)
                        .map(cause -> new Obstacle("it reads " + name + ", and " + cause.reason(), cause.remedy()));
    }

    private boolean isRebuiltWhole(Table table) {
        TableOptions options = table.options();
        boolean usesDate = table.sourceTemplates().stream()
                .anyMatch(template -> outline.variables().namesUsedBy(template).contains(Variables.DATE));
        return table.isInWarehouse()
                && (options.isModel() || (Objects.equals(options.commit.mode, Mode.REPLACE) && !usesDate));
    }

    private boolean lasts(Table table) {
        return table.options().commit.to.stream()
                .anyMatch(to -> (to.contains("://") && !to.startsWith("file:")) || to.startsWith(outline.standIn()));
    }
}
