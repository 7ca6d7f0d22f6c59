package dev.decant.cluster;

import java.io.IOException;
import java.util.List;

/** Runs tasks, perhaps on other machines and more than once, and gives the result of one attempt at each. */
public interface Runner {
    /** Passes each to {@link Jobs#perform}, and gives the results in their order. */
    List<byte[]> run(List<byte[]> tasks) throws IOException;

    /** Runs Spark SQL, and writes its rows to the job's folder. */
    default SqlJob.Result query(SqlJob job) throws IOException {
        throw new UnsupportedOperationException("SQL needs Spark");
    }
}
