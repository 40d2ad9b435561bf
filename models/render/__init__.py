"""A small ray tracer for dice on tables. It needs numba, and compiles itself on first use.

To draw given dice under a fixed overhead camera (the same arguments give the same pixels)::

    from models.render.bodies import RED, Placed
    from models.render.overhead import Overhead

    rig = Overhead(width=640, height=480, die_size=44, surface="felt", seed=1)
    picture = rig.render([Placed(6, 200, 150, turn=20), Placed(None, 320, 260, style=RED)])

Positions are the pixel at which the top face's centre appears, turns are degrees, and face None is a
symbol. The picture is BGR uint8, without noise. `rig.table` is the empty table, `clutter.draw_hand` puts
a hand over a picture, and `sensor.degrade` adds a random camera's faults.

`scatter.random_scene` makes the varied scenes that the networks learn from.
"""
