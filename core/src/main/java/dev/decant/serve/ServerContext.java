package dev.decant.serve;

import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What the server may know of the process that runs it.
 *
 * @param errors is told of the failures that the server outlives
 * @param clock drives schedules and watching
 */
public record ServerContext(
        Path folder,
        ServerOptions options,
        Map<String, String> environment,
        Secrets secrets,
        Reporter reporter,
        Consumer<DecantException> errors,
        Clock clock) {}
