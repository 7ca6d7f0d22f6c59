package dev.decant.bench.harness;

import java.io.IOException;

/** One job, done by Decant and by its peers. */
public interface Scenario {
    /** The name on the command line. */
    String name();

    /** The job in one line. */
    String summary();

    void run(Bench bench) throws IOException;
}
