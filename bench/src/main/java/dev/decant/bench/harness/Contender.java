package dev.decant.bench.harness;

import java.util.HashMap;
import java.util.Map;

/**
 * One way to do a job: a bash script, run in an empty folder, in which {@code decant}, {@code jq}, {@code mlr} and
 * {@code duckdb SQL} are the programs under test. What it prints goes to the file {@code stdout} there.
 *
 * @param preparation a script that runs in the same folder before each run, and is not timed
 * @param variables the environment of both scripts, which spares them quoting
 */
public record Contender(String label, String script, String preparation, Map<String, String> variables, Output output) {
    /** Makes a contender whose result is what it prints. */
    public static Contender of(String label, String script) {
        return new Contender(label, script, "", Map.of(), Output.printed());
    }

    public Contender with(String variable, Object value) {
        Map<String, String> extended = new HashMap<>(variables);
        extended.put(variable, value.toString());
        return new Contender(label, script, preparation, extended, output);
    }

    public Contender after(String untimedScript) {
        return new Contender(label, script, untimedScript, variables, output);
    }

    public Contender producing(Output result) {
        return new Contender(label, script, preparation, variables, result);
    }
}
