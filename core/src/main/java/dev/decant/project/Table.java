package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.Place;
import dev.decant.options.TableOptions;
import java.util.Set;

/**
 * A table as the project file declares it.
 *
 * @param reads the other tables that its SQL and its checks read, whether the project declares them or not
 */
public record Table(TableName name, Place place, TableOptions options, Set<TableName> reads) {}
