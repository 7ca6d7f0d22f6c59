package dev.decant.cli.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.cli.Decant;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** BigQuery's datasets, tables and jobs in the one project {@code p}. A job's outcome shows only when it is polled. */
public final class FakeBigQuery extends FakeGoogle {
    private static final int PAGE_ROWS = 3;

    private final FakeTables tables;
    private final FakeStatements statements;
    private final FakeLoads loads;
    private final Map<String, String> locations = new HashMap<>();
    private final Map<String, ObjectNode> jobs = new HashMap<>();
    private final Map<String, FakeRows> results = new HashMap<>();
    private volatile Function<JsonNode, Mishap> mishaps = job -> null;

    /** A job's failure, before or after it has had its effect. */
    public record Mishap(String reason, String message, boolean afterwards) {}

    /** Data Editor, the role that the manual recommends, does not allow it. */
    public volatile boolean mayListRowPolicies;

    /**
     * Starts it with no datasets.
     *
     * @param objects gives the bytes at a {@code gs://} URI, or null
     */
    public FakeBigQuery(Path folder, Function<String, byte[]> objects) {
        super("bigquery.v2.json");
        tables = new FakeTables(this);
        loads = new FakeLoads(tables, folder, objects);
        statements = new FakeStatements(tables, loads);
    }

    public Decant serving(Decant decant) {
        return decant.withEnv("BIGQUERY_EMULATOR_HOST", url());
    }

    /** Decides by its configuration whether a job fails; null lets it run. */
    public void failJobs(Function<JsonNode, Mishap> chooser) {
        mishaps = chooser;
    }

    /** Makes a table as a user would, from its resource in JSON, and its dataset too. */
    public synchronized void createTable(String dataset, String name, String json) throws IOException {
        locations.putIfAbsent(dataset, "US");
        tables.create(dataset + "." + name, (ObjectNode) JSON.readTree(json));
    }

    /** Gives {@code dataset.table} a row access policy, under which the caller sees the rows that meet the filter. */
    public synchronized void addRowPolicy(String table, String filter) {
        tables.rowFilters.put(table, filter);
    }

    /** Limits who may read the table's first column. */
    public synchronized void addPolicyTag(String table) {
        tables.get(table)
                .withObject("/schema/fields/0/policyTags")
                .putArray("names")
                .add("projects/p/locations/eu/taxonomies/1/policyTags/2");
    }

    public synchronized boolean hasRowPolicy(String table) {
        return tables.rowFilters.containsKey(table);
    }

    /** Makes a dataset in which new tables, and the partitions of new tables, expire after so many days. */
    public synchronized void createExpiringDataset(String dataset, int days) {
        locations.put(dataset, "US");
        String lifetime = Long.toString(Duration.ofDays(days).toMillis());
        tables.lifetimes
                .defaultsOf(dataset)
                .put("defaultTableExpirationMs", lifetime)
                .put("defaultPartitionExpirationMs", lifetime);
    }

    /** Changes a table's resource as a user would. */
    public synchronized void patchTable(String table, String json) throws IOException {
        tables.patch(table, JSON.readTree(json), null);
    }

    /** Removes the tables and partitions that will have expired in so many days. */
    public synchronized void lookAhead(int days) {
        tables.names()
                .forEach(table -> tables.lifetimes.expire(table, Instant.now().plus(Duration.ofDays(days))));
    }

    /** Lowers the limit of a megabyte, so that a test can reach it with few inputs. */
    public synchronized void limitQueriesTo(int characters) {
        statements.longestQuery = characters;
    }

    /** Adds a column as a user would. */
    public synchronized void addTextColumn(String table, String column) {
        ObjectNode change = JSON.createObjectNode()
                .set("schema", tables.describe(table).get("schema").deepCopy());
        change.withArray("/schema/fields").addObject().put("name", column).put("type", "STRING");
        tables.patch(table, change, null);
    }

    /** Runs a statement as a user would. */
    public synchronized void execute(String sql) throws IOException {
        statements.run(JSON.createObjectNode().put("query", sql), false, JSON.createObjectNode());
    }

    /** The resource of {@code dataset.table}. */
    public synchronized JsonNode table(String name) {
        return tables.describe(name);
    }

    public synchronized Set<String> tableNames() {
        return tables.names();
    }

    @Override
    public void close() {
        try (tables) {
            super.close();
        }
    }

    @Override
    protected JsonNode answer(Request request) throws IOException {
        List<String> path = List.of(URLDecoder.decode(request.path(), UTF_8)
                .replaceFirst(".*?/projects/", "")
                .split("/"));
        if (!path.get(0).equals("p")) {
            throw new Refusal(404, "notFound", "Not found: Project " + path.get(0));
        }
        String method = request.verb() + " " + path.get(1) + " " + path.size();
        String table = path.size() > 4 ? path.get(2) + "." + path.get(4) : "";
        return switch (method) {
            case "POST datasets 2" -> createDataset(request.body());
            case "GET datasets 3" -> describeDataset(path.get(2));
            case "POST datasets 4" -> {
                locationOf(path.get(2));
                String name = request.body().at("/tableReference/tableId").asText();
                yield insertTable(path.get(2) + "." + name, request.body().deepCopy());
            }
            case "GET datasets 5" -> tables.describe(table);
            case "PATCH datasets 5" -> patchTable(table, request);
            case "DELETE datasets 5" -> {
                tables.drop(table);
                yield JSON.missingNode();
            }
            case "GET datasets 6" ->
                path.get(5).equals("data") ? page(tables.rowsOf(table), request) : rowPolicies(table);
            case "POST jobs 2" -> insert(request);
            case "GET jobs 3" -> job(path.get(2), request);
            case "GET queries 3" -> {
                job(path.get(2), request);
                if (!"true".equals(request.query().get("formatOptions.useInt64Timestamp"))) {
                    throw violation("timestamps would come as rounded seconds");
                }
                FakeRows rows = results.get(path.get(2));
                yield page(rows, request).put("jobComplete", true).set("schema", rows.schema());
            }
            default -> throw violation("the fake has no " + request);
        };
    }

    private JsonNode rowPolicies(String table) {
        if (!mayListRowPolicies) {
            throw new Refusal(403, "accessDenied", "Permission bigquery.rowAccessPolicies.list denied on " + table);
        }
        return tables.rowFilters.containsKey(table)
                ? JSON.createObjectNode()
                        .set("rowAccessPolicies", JSON.createArrayNode().add(JSON.createObjectNode()))
                : JSON.createObjectNode();
    }

    private JsonNode describeDataset(String name) {
        return tables.lifetimes.defaultsOf(name).deepCopy().put("location", locationOf(name));
    }

    private JsonNode insertTable(String name, ObjectNode table) throws IOException {
        return table.has("externalDataConfiguration") ? loads.createExternal(name, table) : tables.create(name, table);
    }

    private JsonNode patchTable(String name, Request request) throws IOException {
        tables.patch(name, request.body(), request.headers().getFirst("If-Match"));
        if (request.body().has("externalDataConfiguration")) {
            loads.readExternal(name, request.body().get("externalDataConfiguration"));
        }
        return tables.describe(name);
    }

    private JsonNode createDataset(JsonNode dataset) {
        String name = dataset.at("/datasetReference/datasetId").asText();
        if (locations.putIfAbsent(name, dataset.path("location").asText("US")) != null) {
            throw new Refusal(409, "duplicate", "Already Exists: Dataset " + name);
        }
        return dataset;
    }

    private String locationOf(String dataset) {
        if (!locations.containsKey(dataset)) {
            throw new Refusal(404, "notFound", "Not found: Dataset p:" + dataset);
        }
        return locations.get(dataset);
    }

    private JsonNode insert(Request request) throws IOException {
        ObjectNode job = request.body().deepCopy();
        JsonNode configuration = job.get("configuration");
        ObjectNode reference = job.withObject("/jobReference");
        String location = reference.path("location").asText("US");
        reference.put("location", location);
        if (!locations.isEmpty() && !locations.containsValue(location)) {
            throw violation("no dataset is in the job's location, " + location);
        }
        if (configuration.has("query")
                && configuration.at("/query/useLegacySql").asBoolean(true)) {
            throw violation("the query would run as legacy SQL");
        }
        if (configuration.path("dryRun").asBoolean()) {
            statements.run(configuration.get("query"), true, job.withObject("/statistics/query"));
            return job;
        }
        String id = reference.path("jobId").asText();
        if (!id.matches("[A-Za-z0-9_-]{1,1024}")) {
            throw violation("a job needs an id of its own, not '" + id + "'");
        }
        if (jobs.putIfAbsent(id, job) != null) {
            throw new Refusal(409, "duplicate", "Already Exists: Job p:" + id);
        }
        ObjectNode running = job.deepCopy();
        running.putObject("status").put("state", "RUNNING");
        ObjectNode status = job.putObject("status").put("state", "DONE");
        try {
            perform(id, job, request.media());
        } catch (Refusal refusal) {
            status.set("errorResult", refusal.toJson());
        }
        return running;
    }

    private void perform(String id, ObjectNode job, byte[] media) throws IOException {
        JsonNode configuration = job.get("configuration");
        Mishap mishap = mishaps.apply(configuration);
        if (mishap == null || mishap.afterwards()) {
            if (configuration.has("load")) {
                loads.load(configuration.get("load"), media);
            } else {
                results.put(id, statements.run(configuration.get("query"), false, job.withObject("/statistics/query")));
                if (statements.hasReadProtectedRows()) {
                    job.withObject("/statistics/rowLevelSecurityStatistics").put("rowLevelSecurityApplied", true);
                }
            }
        }
        if (mishap != null) {
            throw new Refusal(400, mishap.reason(), mishap.message());
        }
    }

    private JsonNode job(String id, Request request) {
        ObjectNode job = jobs.get(id);
        String location = request.query().getOrDefault("location", "US");
        if (job == null || !job.at("/jobReference/location").asText().equals(location)) {
            throw new Refusal(404, "notFound", "Not found: Job p:" + id);
        }
        return job;
    }

    /** Pages are short at first, so that small tests turn them too. */
    private static ObjectNode page(FakeRows all, Request request) {
        int start = Integer.parseInt(request.query().getOrDefault("pageToken", "0"));
        int end = Math.min(all.rows().size(), start * 4 + PAGE_ROWS);
        ObjectNode page = JSON.createObjectNode()
                .put("totalRows", Integer.toString(all.rows().size()));
        if (start < end) {
            ArrayNode rows = page.putArray("rows");
            all.rows().subList(start, end).forEach(rows::add);
        }
        return end < all.rows().size() ? page.put("pageToken", Integer.toString(end)) : page;
    }
}
