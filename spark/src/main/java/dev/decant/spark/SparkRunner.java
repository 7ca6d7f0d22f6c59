package dev.decant.spark;

import static java.util.Objects.requireNonNull;

import dev.decant.cluster.Cluster;
import dev.decant.cluster.Jobs;
import dev.decant.cluster.Runner;
import dev.decant.cluster.SharedFolder;
import dev.decant.cluster.SqlJob;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.OrderedPool;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Runs tasks and SQL on Spark, which it starts when the first are due. */
final class SparkRunner implements Runner, AutoCloseable {
    private static final String JAVA_OPTIONS = "spark.executor.defaultJavaOptions";
    /** As in the launcher's options: compiling large inlined methods is slow to pay. The cluster's own options win. */
    private static final String TUNING =
            "-XX:FreqInlineSize=120 -XX:InlineSmallCode=1000 -XX:+UseTransparentHugePages ";

    private final SparkConf settings;
    private final SharedFolder folder;
    private final URI uri;
    private volatile @Nullable JavaSparkContext context;

    SparkRunner(SparkConf settings, SharedFolder folder, URI uri) {
        this.settings = settings;
        this.folder = folder;
        this.uri = uri;
    }

    @Override
    public List<byte[]> run(List<byte[]> tasks) {
        if (context == null) {
            settings.set(JAVA_OPTIONS, TUNING + settings.get(JAVA_OPTIONS, ""));
        }
        return explained(() -> context()
                .parallelize(tasks, tasks.size())
                .map(SparkRunner::perform)
                .collect());
    }

    @Override
    public SqlJob.Result query(SqlJob job) {
        return explained(() -> new SparkSql(context(), job, uri).run());
    }

    @Override
    public void close() {
        JavaSparkContext started = context;
        if (started != null) {
            started.close();
        }
    }

    private static byte[] perform(byte[] task) {
        OrderedPool.limitDefaultThreads(TaskContext.get().cpus());
        return Jobs.perform(task);
    }

    private JavaSparkContext context() throws IOException, InterruptedException, ExecutionException {
        if (context == null) {
            // Spark itself waits for ever for a worker, and a full minute for a master.
            CompletableFuture<Boolean> seen = CompletableFuture.supplyAsync(this::startAndProbe, work -> {
                Thread thread = new Thread(work, "decant-start");
                thread.setDaemon(true);
                thread.start();
            });
            long patience = master().startsWith("local")
                    ? Long.MAX_VALUE
                    : settings.getLong("spark.decant.wait", Long.MAX_VALUE);
            try {
                if (!seen.get(patience, TimeUnit.SECONDS)) {
                    throw Jobs.unseen(folder.toString());
                }
            } catch (TimeoutException late) {
                Jobs.fail(folder, tooLate(patience));
                Runtime.getRuntime().halt(0);
            }
        }
        return requireNonNull(context);
    }

    private boolean startAndProbe() {
        JavaSparkContext started = new JavaSparkContext(settings);
        context = started;
        SharedFolder shared = folder;
        return started.isLocal()
                || started.parallelize(List.of(Jobs.JOB), 1)
                        .map(shared::exists)
                        .collect()
                        .get(0);
    }

    private DecantException tooLate(long patience) {
        return context == null
                ? DecantException.service(
                        Place.of(master()),
                        "no Spark master has answered in " + patience + " seconds",
                        "check that this is its own port, usually 7077, and that it runs Spark 4" + seeLog())
                : DecantException.service(
                        Place.of(master()),
                        "no worker has taken a task in " + patience + " seconds",
                        "check that the cluster has free cores and memory, and that its workers can reach this machine; to wait longer, add ?wait=SECONDS to --engine"
                                + seeLog());
    }

    private <T> T explained(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception failure) {
            Throwable root = failure;
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof DecantException own) {
                    throw own;
                }
                root = cause;
            }
            failure.printStackTrace();
            String reason = Objects.requireNonNullElse(root.getMessage(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
            throw DecantException.service(
                    Place.of(master()),
                    "Spark failed: " + root.getClass().getSimpleName() + ": " + reason,
                    "run it again once the cause is mended" + seeLog());
        }
    }

    private String master() {
        return settings.get("spark.master", "Spark");
    }

    private static String seeLog() {
        String log = System.getenv(Cluster.LOG_VARIABLE);
        return log == null ? "" : "; the log is " + log;
    }
}
