"""From claims and a layout to a shape with bounds and rules. It begins in `solver`.

site, names                            which variables a claim is about
formulas, values, texts, rows, graphs  what each kind of claim does to them
enforcing, elements, sums, counts      from a rule on variables to bounds, options and tests
hunches                                usual rules to try if a validator refuses an input
bounds                                 the bounds with which a value can be chosen
filling, spelling, room                what is left unsaid, and what the rules imply
"""
