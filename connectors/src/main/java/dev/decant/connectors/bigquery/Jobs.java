package dev.decant.connectors.bigquery;

import com.google.api.client.http.FileContent;
import com.google.api.client.http.HttpResponseException;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobReference;
import dev.decant.connectors.google.GoogleApi;
import dev.decant.connectors.retry.CloudRetries;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.retry.Backoff;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs under ids of Decant's own, so that each takes effect once. A request whose fate is unknown is sent again
 * with the same id, which BigQuery never runs twice; only a job that is known to have failed is followed by the next id.
 */
final class Jobs {

    private static final Backoff POLLS = Backoff.ofMillis(50, 2_000);

    private final Dataset dataset;
    private final String project;

    Jobs(Dataset dataset) {
        this.dataset = dataset;
        this.project = dataset.address.project();
    }

    /** A word that no other run has, fit for the name of a job or a table. */
    static String newId() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    /** The API's own default is the legacy dialect. */
    static JobConfigurationQuery query(String sql) {
        return new JobConfigurationQuery().setQuery(sql).setUseLegacySql(false);
    }

    Job run(String sql) throws IOException {
        return run(newId(), new JobConfiguration().setQuery(query(sql)), null);
    }

    /**
     * Sees a job through to success, be it started here or by another run with the same id.
     *
     * @param upload the file that a load sends, if any
     */
    Job run(String id, JobConfiguration configuration, @Nullable Path upload) throws IOException {
        configuration.setLabels(Map.of("tool", "decant"));
        int failures = 0;
        for (int number = 0; ; number++) {
            Job request = new Job()
                    .setConfiguration(configuration)
                    .setJobReference(new JobReference()
                            .setProjectId(project)
                            .setLocation(dataset.location())
                            .setJobId("decant_" + id + "_" + number));
            Optional<Job> started = dataset.api.callUnless(409, () -> insert(request, upload));
            Job job = finished(started.orElse(request));
            ErrorProto error = job.getStatus().getErrorResult();
            if (error == null) {
                return job;
            }
            // What failed an earlier run's job, such as a permission, may have been mended since.
            if (started.isPresent()) {
                if (!mayPass(error) || ++failures == CloudRetries.MOST_TRIES) {
                    throw explain(error);
                }
                Backoff.sleep(CloudRetries.BACKOFF.jittered(failures), "BigQuery");
            }
        }
    }

    /** Checks a user's query without running it, free of charge. */
    Job dryRun(JobConfigurationQuery query, Place place) {
        Job request = new Job()
                .setConfiguration(new JobConfiguration().setQuery(query).setDryRun(true))
                .setJobReference(new JobReference().setProjectId(project).setLocation(dataset.location()));
        return dataset.api.call(() -> {
            try {
                return insert(request, null);
            } catch (HttpResponseException refusal) {
                if (refusal.getStatusCode() == 400 || refusal.getStatusCode() == 404) {
                    throw DecantException.usage(place, GoogleApi.messageOf(refusal), "correct the SQL");
                }
                throw refusal;
            }
        });
    }

    private Job insert(Job job, @Nullable Path upload) throws IOException {
        Bigquery.Jobs jobs = dataset.client.jobs();
        if (upload == null) {
            return jobs.insert(project, job).execute();
        }
        return jobs.insert(project, job, new FileContent("application/octet-stream", upload.toFile()))
                .execute();
    }

    private Job finished(Job started) throws InterruptedIOException {
        Job job = started;
        JobReference reference = job.getJobReference();
        for (int polls = 0;
                job.getStatus() == null || !"DONE".equals(job.getStatus().getState());
                polls++) {
            if (polls > 0) {
                Backoff.sleep(POLLS.after(polls), "BigQuery");
            }
            job = dataset.api.call(() -> dataset.client
                    .jobs()
                    .get(project, reference.getJobId())
                    .setLocation(reference.getLocation())
                    .execute());
        }
        return job;
    }

    private static boolean mayPass(ErrorProto error) {
        return String.valueOf(error.getReason()).matches("(?i)(job)?(backendError|internalError|rateLimitExceeded)")
                || String.valueOf(error.getMessage()).contains("due to concurrent update");
    }

    private DecantException explain(ErrorProto error) {
        String message = String.valueOf(error.getMessage());
        Place place = dataset.address.place();
        if (mayPass(error)) {
            return DecantException.service(place, "BigQuery's job keeps failing: " + message, "run it again later");
        }
        if (message.contains("cannot round-trip")) {
            return DecantException.badData(
                    place,
                    "BigQuery's JSON type would change a number: " + message,
                    "keep the JSON in a STRING column: load with --types COLUMN=text and --rebuild,"
                            + " or change the column in a table that you made");
        }
        if (message.matches("(?is).*(too many partitions|limit of .*partitions).*")) {
            return DecantException.usage(
                    place,
                    message,
                    "a table may have 10,000 partitions: give --partition a longer period, such as day or month");
        }
        return switch (String.valueOf(error.getReason())) {
            case "accessDenied" -> dataset.api.denied(message);
            case "invalid", "invalidQuery" -> DecantException.badData(place, message, "correct the SQL or the data");
            case "bytesBilledLimitExceeded" ->
                DecantException.usage(place, message, "read less, or raise max-bytes= in the engine's address");
            default ->
                DecantException.service(
                        place, "BigQuery's job failed: " + message, "check the project's quotas and settings");
        };
    }
}
