package dev.decant.cluster;

import dev.decant.plugin.Plugins;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A way to start Decant's driver on Spark. It is found through {@link Plugins}, and cheap to make. */
public interface Cluster {
    /** The driver's main class. Its argument is the URI of a job's folder. */
    String DRIVER = "dev.decant.spark.Driver";

    /** The environment variable that tells the driver where its log is kept, for its errors to say. */
    String LOG_VARIABLE = "DECANT_SPARK_LOG";

    /** The environment variable with the settings that are kept off the command line, joined as in an address. */
    String SECRETS_VARIABLE = "DECANT_SPARK_SECRETS";

    /** What every job needs of Spark, whose own versions of some libraries would otherwise replace Decant's. */
    Map<String, String> SETTINGS = Map.of("spark.executor.userClassPathFirst", "true");

    /** What {@code --engine} holds before any {@code ://} or {@code ?}. */
    String scheme();

    /** Begins a job. The scratch folder outlasts it. */
    Submission open(String address, Map<String, String> environment, Path scratch, Reporter reporter)
            throws IOException;
}
