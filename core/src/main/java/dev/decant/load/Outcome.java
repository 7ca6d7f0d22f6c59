package dev.decant.load;

import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.report.Words;

/**
 * What a load has done.
 *
 * @param tableRows how many rows the table has now
 * @param remark how an incremental model was run; otherwise empty
 */
public record Outcome(TableName table, Run run, long tableRows, String remark) {
    public Outcome(TableName table, Run run, long tableRows) {
        this(table, run, tableRows, "");
    }

    Outcome with(String newRemark) {
        return new Outcome(table, run, tableRows, newRemark);
    }

    public boolean changed() {
        return run.result() != Run.Result.UNCHANGED;
    }

    /** One line for a person to read. */
    public String sentence() {
        if (!changed()) {
            return table + ": up to date" + (run.detail().isEmpty() ? "" : " (" + run.detail() + ")");
        }
        return table
                + (run.result() == Run.Result.REBUILT ? ": rebuilt with " : ": loaded ")
                + Words.count(run.rows(), "row")
                + (run.inputs() == 0 ? "" : " from " + Words.count(run.inputs(), "input"))
                + (run.rejected() == 0 ? "" : ", rejected " + Words.count(run.rejected(), "row"))
                + (remark.isEmpty() ? "" : " (" + remark + ")");
    }
}
