"""The layout that a block of names and dots shows, as on AtCoder:

N M
A_1 A_2 … A_N
u_1 v_1
⋮
u_M v_M

runs     names with dots as rows, and lines with dots as loops
queries  the forms of a query, such as `1 l r`
blocks   finding the blocks, and putting them together
"""
