package dev.decant.project;

import dev.decant.error.DecantException;
import java.util.List;

/** Everything that is wrong with a project file, in the order of its lines. */
public final class InvalidProject extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient List<DecantException> mistakes;

    InvalidProject(List<DecantException> mistakes) {
        super(mistakes.get(0));
        this.mistakes = mistakes;
    }

    public List<DecantException> mistakes() {
        return mistakes;
    }
}
