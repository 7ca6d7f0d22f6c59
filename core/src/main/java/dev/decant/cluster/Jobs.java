package dev.decant.cluster;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.scratch.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The three ends of a job: who submits it, its driver, and the workers that do its tasks. */
public final class Jobs {
    /** The file in which a job lies. A worker that cannot see it cannot see the folder. */
    public static final String JOB = "job";

    /** The file that the driver writes last. */
    public static final String OUTCOME = "outcome";

    /** Something for a worker to do. */
    interface Task extends Serializable {
        Serializable perform() throws IOException;
    }

    private Jobs() {}

    /** Runs a job, and gives its result or throws its error. */
    public static <T> T submit(
            Serializable job, Submission.Kind kind, Class<T> result, Submission submission, Path scratch)
            throws IOException {
        submission.share(Map.of(JOB, Files.write(Files.createTempFile(scratch, JOB, ""), JobSerializer.encode(job))));
        submission.run(kind);
        Object outcome = JobSerializer.decode(
                Files.readAllBytes(submission.fetch(List.of(OUTCOME)).get(0)), Object.class);
        if (!(outcome instanceof DecantException error && error.failure() == Failure.SERVICE)) {
            submission.ended(result.isInstance(outcome));
        }
        return unwrap(outcome, result);
    }

    /** Drives the job that lies in a folder, and leaves its outcome there. */
    public static void run(SharedFolder folder, Runner runner) throws IOException {
        Serializable outcome;
        try (InputStream in = folder.open(JOB, 0)) {
            Object job = JobSerializer.decode(in.readAllBytes(), Object.class);
            outcome = job instanceof SqlJob sql ? runner.query(sql) : new Rounds((LoadJob) job, folder, runner).run();
        } catch (IOException | RuntimeException failure) {
            outcome = Failures.explain(failure);
        }
        put(folder, OUTCOME, outcome);
    }

    /** Ends a job that could not be driven. */
    public static void fail(SharedFolder folder, DecantException error) throws IOException {
        put(folder, OUTCOME, error);
    }

    /** Does a task. An error in the data is its result; any other is thrown, so that the task may be tried again. */
    public static byte[] perform(byte[] task) {
        try {
            try {
                return JobSerializer.encode(
                        JobSerializer.decode(task, Task.class).perform());
            } catch (DecantException error) {
                if (error.failure() == Failure.SERVICE) {
                    throw error;
                }
                return JobSerializer.encode(error);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The error of a worker that cannot read a file of the job's. */
    public static DecantException unseen(String what) {
        return DecantException.service(
                Place.of(what),
                "Spark's workers cannot see this",
                "add ?staging=FOLDER to --engine, with a folder that every worker has mounted in the same place");
    }

    static List<Object> runAll(List<? extends Task> tasks, Runner runner) throws IOException {
        List<byte[]> encoded = new ArrayList<>();
        for (Task task : tasks) {
            encoded.add(JobSerializer.encode(task));
        }
        List<Object> results = new ArrayList<>();
        for (byte[] result : tasks.isEmpty() ? List.<byte[]>of() : runner.run(encoded)) {
            results.add(JobSerializer.decode(result, Object.class));
        }
        return results;
    }

    static <T> T unwrap(Object result, Class<T> type) {
        if (result instanceof DecantException error) {
            throw error;
        }
        return type.cast(result);
    }

    static void put(SharedFolder folder, String name, Serializable message) throws IOException {
        try (Scratch scratch = Scratch.create()) {
            folder.publish(Files.write(scratch.folder().resolve(name), JobSerializer.encode(message)), name);
        }
    }
}
