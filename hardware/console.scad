// A sloping desk for the panel, the buttons, the LED and the buzzer. stand.scad includes this and sets the build.
// Its face is at z = 0, with the front edge along x. It is open below and at the back.

// Diameters of the holes, and of the buzzer's body
button = nicest ? 24 : 12;
small_button = 7;
led = 5;
buzzer = 12;
// The window is a little larger than the panel's picture. The board behind it is seldom centred, so it gets more room.
window = nicest ? [43, 33] : [26, 15];
panel_room = nicest ? [72, 44] : [38, 38];

skin = 2; // thin enough for an arcade button's clips
console_wall = 3;
slope = 25;
front = 38; // the height of the front edge, which leaves room for a button's body and its wires
row = 14; // from the front edge to the small parts
face = [panel_room.x + button + 32, panel_room.y + 32];

panel_at = [6 + panel_room.x / 2, face.y - 6 - panel_room.y / 2];
button_at = [face.x - button / 2 - 14, panel_at.y - 4];
led_at = [button_at.x, row];
buzzer_at = [panel_at.x, row];
// Undo on the left and next on the right, by the way that each one's arrow points
small_buttons = nicest ? [-1, 1] : [];
function small_button_at(side) = [panel_at.x + side * 20, row];

module console() difference() {
    union() {
        difference() {
            translate([0, 0, -100]) slab(face, 100);
            translate([console_wall, console_wall, -100 - skin]) cube([face.x - 2 * console_wall, face.y, 100]);
        }
        translate([each buzzer_at, -skin - 5]) difference() {
            cylinder(d = buzzer + 4, h = 5 + skin / 2);
            translate([0, 0, -1]) cylinder(d = buzzer + play, h = 8);
        }
    }
    translate([0, 0, -skin - 1]) linear_extrude(skin + 2) {
        at_the_panel() square(window, center = true);
        translate(button_at) circle(d = button + play);
        translate(led_at) circle(d = led + play / 2);
        translate(buzzer_at) circle(d = 3);
        for (side = small_buttons) translate(small_button_at(side)) circle(d = small_button + play);
    }
    for (side = small_buttons) translate([each small_button_at(side) + [side * 10, 0], -0.6])
        rotate(90 - side * 90) cylinder(r = 3, h = 1, $fn = 3);
    under_the_table();
}

module at_the_panel() translate(panel_at) children();
module under_the_table() rotate([-slope, 0, 0]) translate([-1, -100, -front - 200]) cube([face.x + 2, 400, 200]);

// A round part that passes through the face, with its nut, its body and its wires behind
module fitting(at, diameter, rim, depth) translate(at) {
    translate([0, 0, 0.1]) cylinder(d = diameter + rim, h = 3);
    translate([0, 0, -depth]) cylinder(d = diameter - 0.4, h = depth + 1);
    translate([0, 0, -depth]) cylinder(d = diameter + rim, h = depth - skin - 0.1);
}

module console_parts() {
    color("black") at_the_panel() translate([each -panel_room / 2, -skin - 25.1]) cube([each panel_room, 25]);
    color("crimson") fitting(button_at, button, 6, 45);
    color("white") for (side = small_buttons) fitting(small_button_at(side), small_button, 5, 30);
    color("lime") fitting(led_at, led, 1, 30);
    color("dimgray") translate([each buzzer_at, -30]) cylinder(d = buzzer - 0.4, h = 29.9 - skin);
}
