// A camera stand for a dice tray: four printed parts and two lengths of rod. Millimetres throughout.
// OpenSCAD prints the lengths to cut. See stand.md.

/* [What to make] */
build = "nicest"; // [cheapest, nicest]
part = "assembly"; // [assembly, foot, elbow, head, console]

/* [Tray] */
// Inside, along the picture's long side
tray_long = 200;
// Inside, along the arm
tray_short = 150;
tray_wall = 10;
tray_floor = 5;

/* [Rod] */
// Diameter of the dowel or tube
rod = 12;
// Added to each hole that takes the rod
play = 0.4;

/* [Hidden] */
assert(build == "cheapest" || build == "nicest", str("unknown build: ", build));
nicest = build == "nicest";
// For other parts than the build's, change these two and the sizes in console.scad.
pi = nicest ? "4 or 5" : "Zero";
camera = nicest ? "Module 3" : "Module 1 (OV5647)"; // or "Module 2", or "Module 3 Wide"

sides = 48; // of a circle
$fn = sides;
die = 16;
margin = 15; // seen beyond each edge of the tray
wall = 4;
block = rod + 2 * wall;
plate = 5;
socket = 45; // deep enough that the column does not rock
pi_board = pi == "Zero" ? [65, 30] : [85, 56]; // its holes are 3.5 from three edges
foot = [110, 114];
setback = 18; // from the foot's front edge to the column
standoff = 5; // clears the ribbon's connector on the back of the camera
lens = 10; // from the camera's back to the front of its lens
camera_holes = [21, 12.5]; // the lens is about level with the pair nearer the ribbon
head = [28, 30];
overhang = 14; // of the arm beyond the lens
m2 = 1.8; m2_5 = 2.3; m3 = 2.7; // holes in which these screws cut their own thread

// Degrees of view along the picture's long and short sides
view = camera == "Module 3" ? [66, 41]
     : camera == "Module 3 Wide" ? [102, 67]
     : camera == "Module 2" ? [62.2, 48.8]
     : camera == "Module 1 (OV5647)" ? [53.5, 41.4] : undef;
assert(!is_undef(view), str("unknown camera: ", camera));
assert(tray_long >= tray_short, "tray_long is the longer side");

distance = max((tray_long / 2 + margin) / tan(view.x / 2), (tray_short / 2 + margin) / tan(view.y / 2));
lens_height = 10 * ceil((distance + die) / 10); // above the tray's floor
reach = setback + 2 + tray_wall + tray_short / 2; // from the column to the tray's centre
arm_height = tray_floor + lens_height + lens + standoff + block / 2;
arm_start = block / 2;
arm = reach + overhang - arm_start;
column = arm_height + 50 - plate; // with some to spare for raising the camera
echo(lens_height = lens_height, column = column, arm = arm, ribbon = arm_height + reach + 60);

module bore(length) cylinder(d = rod + play, h = length);
module along_y() rotate([-90, 0, 0]) children();
module set_screw() rotate([0, 90, 0]) cylinder(d = m3, h = block);
module slab(size, height) linear_extrude(height) offset(3) offset(-3) square(size);

// The column is at the origin, and the tray towards +y. The Pi behind it is the counterweight.
module foot() {
    pi_holes = [for (x = [-29, 29], y = [0, pi_board.y - 7]) [x, -27 - y]];
    difference() {
        union() {
            translate([-foot.x / 2, setback - foot.y]) slab(foot, plate);
            cylinder(d1 = block + 12, d2 = block, h = plate + socket);
            for (hole = pi_holes) translate(hole) cylinder(d = 6, h = plate + 5);
        }
        translate([0, 0, plate]) bore(socket + 1);
        translate([0, 0, plate + socket - 12]) set_screw();
        for (hole = pi_holes) translate([hole.x, hole.y, 1]) cylinder(d = m2_5, h = 20);
        for (x = [-1, 1], y = [setback - 7, setback - foot.y + 7])
            translate([x * (foot.x / 2 - 6), y, -1]) cylinder(d = 4, h = plate + 2);
    }
}

// Slides on the column. The arm's axis is at z = 0.
module elbow() difference() {
    translate([-block / 2, -block / 2, -block / 2]) union() {
        slab([block, block + 30], block);
        slab([block, block], block + 15);
    }
    translate([0, 0, -block]) bore(3 * block + 15);
    translate([0, arm_start, 0]) along_y() bore(31);
    translate([0, 0, 10]) set_screw();
    translate([0, arm_start + 18, 0]) set_screw();
}

// The lens is under the origin, and the ribbon leaves towards the column.
module head() {
    holes = [for (x = [-1, 1], y = [0, 1]) [x * camera_holes.x / 2, y * camera_holes.y]];
    translate([0, 0, -block / 2]) difference() {
        union() {
            translate([-head.x / 2, overhang + wall - head.y]) slab(head, block);
            for (hole = holes) translate([hole.x, hole.y, -standoff]) cylinder(d = 4.4, h = standoff + 1);
        }
        translate([0, overhang - head.y, block / 2]) along_y() bore(head.y);
        translate([0, 0, block / 2]) set_screw();
        for (hole = holes) translate([hole.x, hole.y, -standoff - 1]) cylinder(d = m2, h = standoff + 4);
    }
}

include <console.scad>

// With its header towards the column. The blocks are the header with its plugs, and a full-size Pi's sockets.
module pi_on_the_foot() translate([-32.5, -23.5 - pi_board.y, plate + 5.1]) {
    color("green") slab(pi_board, 1.6);
    color("black") translate([7, pi_board.y - 6, 1.6]) cube([51, 5, 20]);
    if (pi != "Zero") color("silver") translate([66, 2, 1.6]) cube([22, 52, 16]);
}

module scenery() {
    inside = [tray_long, tray_short];
    color("darkgreen") translate(-inside / 2) cube([inside.x, inside.y, tray_floor]);
    color("sienna") linear_extrude(28) difference() {
        offset(tray_wall) square(inside, center = true);
        square(inside, center = true);
    }
    for (i = [0:5]) color("ivory") rotate(i * 67) translate([18 + i * 7, 0, tray_floor]) cube(die);
    seen = 2 * lens_height * [tan(view.x / 2), tan(view.y / 2)];
    color("gold", 0.15) translate([0, 0, tray_floor + 0.1])
        linear_extrude(lens_height, scale = 0.01) square(seen, center = true);
}

module assembly() {
    color("steelblue") {
        foot();
        translate([0, 0, arm_height]) elbow();
        translate([0, reach, arm_height]) head();
    }
    // The panel's end is next to the Pi, which keeps its wires short.
    translate([-foot.x / 2 - 10, -15, front]) rotate([slope, 0, 180]) {
        color("steelblue") console();
        console_parts();
    }
    color("burlywood") {
        translate([0, 0, plate]) cylinder(d = rod, h = column);
        translate([0, arm_start, arm_height]) along_y() cylinder(d = rod, h = arm);
    }
    pi_on_the_foot();
    translate([0, reach, tray_floor + lens_height]) {
        color("green") translate([-12.5, -9.5, lens - 1]) cube([25, 24, 1]);
        color("black") cylinder(d = 9, h = lens - 1);
    }
    translate([0, reach]) scenery();
}

// Each part lies as it prints, with no supports.
if (part == "assembly") assembly();
else if (part == "foot") foot();
else if (part == "elbow") translate([0, 0, block / 2]) elbow();
else if (part == "head") translate([0, 0, block / 2]) rotate([0, 180, 0]) head();
else if (part == "console") rotate([0, 180, 0]) console();
else assert(false, str("unknown part: ", part));
