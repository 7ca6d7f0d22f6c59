package dev.decant.server.dashboard;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.decant.chart.Viewport;
import dev.decant.duckdb.Cancellation;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.project.Project;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;

/**
 * Runs the queries of charts and filters, and keeps their answers. Those who ask the same question share one job, which
 * is cancelled when the last of them asks something else or stops asking.
 */
final class ChartJobs {
    /** A browser has six connections to a server, so slow charts must hand theirs back for the page to stay alive. */
    private static final Duration WAIT = Duration.ofMillis(500);

    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(8);
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int THREADS = 16;
    private static final String IDLE_THREAD = "decant-charts";
    private static final int KEPT_ANSWERS = 500;
    private static final long KEPT_CHARACTERS = 16_000_000;

    /** By question, with the one that was asked last at the end. */
    private final Map<Question, Job> jobs = new LinkedHashMap<>(16, 0.75f, true);

    private final ThreadPoolExecutor threads =
            new ThreadPoolExecutor(THREADS, THREADS, 1, MINUTES, new LinkedBlockingQueue<>(), work -> {
                Thread thread = new Thread(work, IDLE_THREAD);
                thread.setDaemon(true);
                return thread;
            });

    /**
     * All that an answer depends on, beside the tables.
     *
     * @param project equal only to itself, so each saved file asks new questions
     * @param values those that the reader has given to filters
     */
    record Question(Project project, String path, Map<String, String> values, Viewport viewport) {}

    /** An answer is not current if a table changed while it was being worked out. */
    record Answer(String json, boolean isCurrent) {}

    private static final class Job {
        final String version;
        final long started = System.nanoTime();
        final Cancellation cancellation = new Cancellation();
        final CompletableFuture<String> result = new CompletableFuture<>();

        /** When each last asked, in nanoseconds. */
        final Map<String, Long> askers = new HashMap<>();

        Job(String version) {
            this.version = version;
        }

        int characters() {
            return result.isCompletedExceptionally() ? 0 : result.getNow("").length();
        }
    }

    ChartJobs() {
        threads.allowCoreThreadTimeOut(true);
    }

    /**
     * Waits a moment for the answer; without one, ask again. A job outlasts a change of version, since under steady
     * loads none would ever end.
     *
     * @param asker one place on one page, which wants one answer at a time
     * @param version of the data that the work reads
     * @throws DecantException if the work failed; that is not kept
     */
    Optional<Answer> ask(String asker, Question question, String version, Cancellation.Work<String> work)
            throws InterruptedException {
        Job job = join(asker, question, version, work);
        try {
            return Optional.of(new Answer(job.result.get(WAIT.toMillis(), MILLISECONDS), job.version.equals(version)));
        } catch (TimeoutException stillRunning) {
            CompletableFuture.delayedExecutor(ABANDONED_AFTER.toMillis(), MILLISECONDS)
                    .execute(this::cancelUnwanted);
            return Optional.empty();
        } catch (ExecutionException failure) {
            forget(question, job);
            if (failure.getCause() instanceof TimeoutException) {
                throw DecantException.usage(
                        "the query was stopped after " + TIME_LIMIT.toMinutes() + " minutes",
                        "make it a model, which runs once after each load, and chart that table");
            }
            if (job.cancellation.isCancelled() || !job.version.equals(version)) {
                return Optional.empty();
            }
            throw Failures.explain(Objects.requireNonNull(failure.getCause()));
        }
    }

    private synchronized Job join(String asker, Question question, String version, Cancellation.Work<String> work) {
        Job job = jobs.get(question);
        if (job == null || (job.result.isDone() && !job.version.equals(version))) {
            job = start(question.path(), version, work);
            jobs.put(question, job);
        }
        jobs.values().forEach(other -> other.askers.remove(asker));
        job.askers.put(asker, System.nanoTime());
        cancelUnwanted();
        dropOldAnswers();
        return job;
    }

    private Job start(String path, String version, Cancellation.Work<String> work) {
        Job job = new Job(version);
        threads.execute(() -> {
            // A dump of the threads then tells which chart keeps the server busy.
            Thread.currentThread().setName("decant " + path);
            try {
                job.result.complete(job.cancellation.run(work));
            } catch (IOException | RuntimeException | Error failure) {
                job.result.completeExceptionally(failure);
            }
            Thread.currentThread().setName(IDLE_THREAD);
        });
        return job;
    }

    private synchronized void cancelUnwanted() {
        long now = System.nanoTime();
        for (Iterator<Job> all = jobs.values().iterator(); all.hasNext(); ) {
            Job job = all.next();
            job.askers.values().removeIf(asked -> now - asked >= ABANDONED_AFTER.toNanos());
            if (job.askers.isEmpty() && !job.result.isDone()) {
                job.cancellation.cancel();
                all.remove();
            } else if (now - job.started >= TIME_LIMIT.toNanos() && !job.result.isDone()) {
                job.result.completeExceptionally(new TimeoutException());
                job.cancellation.cancel();
            }
        }
    }

    private void dropOldAnswers() {
        long characters = jobs.values().stream().mapToLong(Job::characters).sum();
        for (Iterator<Job> oldest = jobs.values().iterator();
                oldest.hasNext() && (characters > KEPT_CHARACTERS || jobs.size() > KEPT_ANSWERS); ) {
            Job job = oldest.next();
            if (job.result.isDone()) {
                characters -= job.characters();
                oldest.remove();
            }
        }
    }

    private synchronized void forget(Question question, Job job) {
        jobs.remove(question, job);
    }
}
