package dev.decant.destination;

import dev.decant.options.TableOptions;
import dev.decant.template.Variables;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a destination may know of the load that opens it.
 *
 * @param base the folder that a relative address starts from
 */
public record DestinationContext(
        TableOptions options, Variables variables, Path base, Path project, Map<String, String> environment) {}
