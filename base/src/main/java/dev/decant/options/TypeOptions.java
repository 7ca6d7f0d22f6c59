package dev.decant.options;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The type stage: which columns are kept, and how their values are read. */
@SuppressWarnings("serial") // Its collections are the JDK's own, which are serializable.
public final class TypeOptions implements Serializable {
    // A pattern cannot count brackets, so each of these allows for one more level of them.
    private static final String OPEN = "(?:[^()]++|\\(";
    private static final String CLOSE = "\\))*+";
    private static final String THREE_DEEP = OPEN + OPEN + OPEN;
    private static final String THREE_BACK = CLOSE + CLOSE + CLOSE;
    private static final String BALANCED =
            THREE_DEEP + THREE_DEEP + THREE_DEEP + "[^()]*+" + THREE_BACK + THREE_BACK + THREE_BACK;

    /** Splits a list of names at commas, except those inside brackets such as {@code decimal(10,2)}. */
    public static final String NAME_SEPARATOR = ",(?!" + BALANCED + "\\))";

    @Option(
            names = "--columns",
            paramLabel = "NAME[:TYPE]",
            split = NAME_SEPARATOR,
            splitSynopsisLabel = ",",
            description = "The columns to keep, in order. They also name the columns of a file with no header, or"
                    + " of rows that are arrays.")
    public List<String> columns = new ArrayList<>();

    @Option(
            names = "--types",
            paramLabel = "NAME=TYPE",
            split = NAME_SEPARATOR,
            splitSynopsisLabel = ",",
            description =
                    "Declare the type of some columns: boolean, bigint, double, decimal(p,s), date, time, timestamp,"
                            + " timestamptz, text or json; a list such as text[]; or struct(name type, ...).")
    public List<String> types = new ArrayList<>();

    @Option(
            names = "--rename",
            paramLabel = "OLD=NEW",
            split = NAME_SEPARATOR,
            splitSynopsisLabel = ",",
            description = "Give a column of the inputs another name, so that two spellings fill one column.")
    public List<String> rename = new ArrayList<>();

    @Option(
            names = "--date-format",
            paramLabel = "[COLUMN=]FORMAT",
            description = "How dates are written, as a strftime format such as %%d/%%m/%%Y, or 'excel' for serial"
                    + " numbers.")
    public List<String> dateFormat = new ArrayList<>();

    @Option(
            names = "--decimal",
            paramLabel = "[COLUMN=]point|comma",
            split = NAME_SEPARATOR,
            splitSynopsisLabel = ",",
            description = "The decimal mark of numbers; the other mark then groups thousands.")
    public List<String> decimal = new ArrayList<>();

    @Option(names = "--nulls", paramLabel = "WORD", description = "Another word that means null, in any column.")
    public List<String> nulls = new ArrayList<>();

    @Option(
            names = "--tag",
            paramLabel = "NAME",
            split = ",",
            description = "Add a column that says where each row came from: 'input' (its name), 'date', 'sheet', or a"
                    + " variable of --each.")
    public List<String> tag = new ArrayList<>();
}
