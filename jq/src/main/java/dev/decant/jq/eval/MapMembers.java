package dev.decant.jq.eval;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.Container;
import dev.decant.json.Value;

/** {@code [target[] | filter]} for a single filter, whose result's size is known beforehand. */
public final class MapMembers extends Node {
    private final Iterate source;
    private final Node filter;

    public MapMembers(Iterate source, Node filter) {
        this.source = source;
        this.filter = filter;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Container members = source.members(frame, input);
        ArrayBuilder elements = new ArrayBuilder(members.size());
        for (int index = 0; index < members.size(); index++) {
            Value element = filter.eval(frame, members.valueAt(index));
            if (element != null) {
                elements.add(element);
            }
        }
        return elements.build();
    }
}
