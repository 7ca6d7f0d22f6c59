package dev.decant.cli.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.project.Outline;
import dev.decant.project.Table;
import dev.decant.report.Reporter;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The buckets, datasets and secrets that a project's addresses name. */
final class CloudResources {
    private static final Pattern BUCKET = Pattern.compile("(?is)gs://([^/?]+).*");
    private static final Pattern BIGQUERY = Pattern.compile("(?is)bigquery://([^/?]+)/?([^/?]*).*");
    private static final Pattern DATAPROC = Pattern.compile("(?is)dataproc://([^/?]+).*");

    final Map<String, Bucket> buckets = new TreeMap<>();

    /** By {@code project.dataset}. */
    final Map<String, Dataset> datasets = new TreeMap<>();

    final Set<String> bigQueryProjects = new TreeSet<>();
    final Set<String> dataprocProjects = new TreeSet<>();
    final Set<String> secrets = new TreeSet<>();

    /** Whether a table signs in with a refresh token, which its server may replace. */
    final boolean keepsTokens;

    private final Outline outline;
    private final Reporter reporter;

    static final class Bucket {
        boolean written;
        boolean watched;
        boolean staged;
        String location = "";
    }

    static final class Dataset {
        final String project;
        final String id;
        boolean written;
        String location = "";

        Dataset(String project, String id) {
            this.project = project;
            this.id = id;
        }
    }

    CloudResources(Outline outline, Reporter reporter) {
        this.outline = outline;
        this.reporter = reporter;
        this.keepsTokens = outline.tables().stream()
                .anyMatch(table -> table.options().source.oauth.containsKey("refresh-token"));
        secrets.addAll(outline.environmentNames());
        if (outline.channels().contains("sms")) {
            secrets.addAll(List.of("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_FROM"));
        }
        for (Table table : outline.tables()) {
            outline.project().locationsOf(table).forEach(address -> add(table, address, false));
            table.options().commit.to.forEach(address -> add(table, address, true));
            add(table, table.options().engine.engine, false);
        }
    }

    /** Has the buckets that the table reads send word of new files, and tells whether it reads only such. */
    boolean watch(Table table) {
        List<Bucket> read = outline.project()
                .locationsOf(table)
                .map(BUCKET::matcher)
                .map(bucket -> bucket.matches() ? buckets.get(bucket.group(1)) : null)
                .toList();
        if (read.stream().anyMatch(Objects::isNull)) {
            return false;
        }
        read.forEach(bucket -> Objects.requireNonNull(bucket).watched = true);
        return true;
    }

    private void add(Table table, String address, boolean written) {
        addBucket(table, address, written, "");
        addBucket(table, parameter(address, "staging"), true, parameter(address, "location"));
        Matcher staging = BUCKET.matcher(parameter(address, "staging"));
        Bucket staged = staging.matches() ? buckets.get(staging.group(1)) : null;
        if (staged != null) {
            staged.staged = true;
        }
        Matcher bigQuery = BIGQUERY.matcher(address);
        if (bigQuery.matches() && isKnown(table, bigQuery.group(1) + bigQuery.group(2), "dataset")) {
            bigQueryProjects.add(bigQuery.group(1));
            String id = bigQuery.group(2).isEmpty() && written ? table.name().dataset() : bigQuery.group(2);
            if (id != null && !id.isEmpty()) {
                Dataset dataset = datasets.computeIfAbsent(
                        bigQuery.group(1) + "." + id, key -> new Dataset(bigQuery.group(1), id));
                dataset.written |= written;
                dataset.location = either(dataset.location, parameter(address, "location"));
            }
        }
        Matcher dataproc = DATAPROC.matcher(address);
        if (dataproc.matches() && isKnown(table, dataproc.group(1), "project")) {
            dataprocProjects.add(dataproc.group(1));
        }
        if (address.startsWith("s3://")) {
            secrets.addAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION"));
        }
        if (address.matches("postgres(ql)?://[^:@]*(@.*|[^@]*)") && !address.contains("password=")) {
            secrets.add("PGPASSWORD");
        }
        if (address.matches("(mysql|mariadb)://[^:@]*(@.*|[^@]*)")) {
            secrets.add("MYSQL_PWD");
        }
    }

    private void addBucket(Table table, String address, boolean written, String location) {
        Matcher name = BUCKET.matcher(address);
        if (name.matches() && isKnown(table, name.group(1), "bucket")) {
            Bucket bucket = buckets.computeIfAbsent(name.group(1), key -> new Bucket());
            bucket.written |= written;
            bucket.location = either(bucket.location, location);
        }
    }

    private String either(String known, String more) {
        return known.isEmpty() && !outline.isUnknown(more) ? more : known;
    }

    private boolean isKnown(Table table, String name, String kind) {
        if (outline.isUnknown(name)) {
            reporter.warn(
                    table.place(),
                    table.name() + " takes the name of a " + kind + " from the environment, so that is left out",
                    "name it in vars, or grant the service account access yourself");
        }
        return !outline.isUnknown(name);
    }

    private static String parameter(String address, String name) {
        Matcher value = Pattern.compile("(?i)^(?:bigquery|dataproc)://.*[?&]" + name + "=((?:[^&%]|%\\p{XDigit}{2})*)")
                .matcher(address);
        return value.find() ? URLDecoder.decode(value.group(1), UTF_8) : "";
    }
}
