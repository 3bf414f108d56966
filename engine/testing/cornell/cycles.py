# Renders cornell.scene.json with Cycles, and writes the means of its regions to cycles.json: blender -b -P cycles.py
import json, math, os, tempfile
import bpy, numpy

SIDE, REGIONS, SAMPLES = 64, 4, 4096
folder = os.path.dirname(os.path.abspath(__file__))
document = json.load(open(os.path.join(folder, 'cornell.scene.json')))
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def make_material(fields):
    material = bpy.data.materials.new('material')
    material.use_nodes = True
    tree = material.node_tree
    kinds = {'emission': 'Emission', 'metallic': 'BsdfGlossy', 'transmission': 'BsdfGlass', 'baseColor': 'BsdfDiffuse'}
    node = tree.nodes.new('ShaderNode' + next(kind for field, kind in kinds.items() if field in fields))
    node.inputs['Color'].default_value = [*fields.get('emission', fields['baseColor']), 1]
    for name, field in [('Roughness', 'roughness'), ('IOR', 'ior')]:
        if field in fields:
            node.inputs[name].default_value = fields[field]
    tree.links.new(node.outputs[0], tree.nodes['Material Output'].inputs['Surface'])
    return material


for entry in document['objects'].values():
    shape = entry['shape']
    if shape['type'] == 'box':
        bpy.ops.mesh.primitive_cube_add(size=1, location=entry['position'], scale=shape['size'])
    else:
        bpy.ops.mesh.primitive_uv_sphere_add(segments=128, ring_count=64, radius=shape['radius'], location=entry['position'])
        bpy.ops.object.shade_smooth()
    bpy.context.object.data.materials.append(make_material(document['materials'][entry['material']]))

# An unturned camera looks along -Z with +Y up, as ours does.
camera = document['cameras']['front']
bpy.ops.object.camera_add(location=camera['eye'], rotation=(0, 0, 0))
scene.camera = bpy.context.object
scene.camera.data.angle = math.radians(camera['fov'])

scene.render.engine = 'CYCLES'
settings = dict(samples=SAMPLES, use_denoising=False, use_adaptive_sampling=False, pixel_filter_type='BOX', blur_glossy=0,
                sample_clamp_indirect=0, light_sampling_threshold=0, max_bounces=64, diffuse_bounces=64, glossy_bounces=64,
                transmission_bounces=64)
for name, value in settings.items():
    setattr(scene.cycles, name, value)
scene.render.resolution_x = scene.render.resolution_y = SIDE
scene.render.image_settings.file_format = 'OPEN_EXR'
with tempfile.TemporaryDirectory() as scratch:
    scene.render.filepath = os.path.join(scratch, 'cornell.exr')
    bpy.ops.render.render(write_still=True)
    pixels = numpy.array(bpy.data.images.load(scene.render.filepath).pixels).reshape(SIDE, SIDE, 4)[::-1, :, :3]

means = pixels.reshape(REGIONS, SIDE // REGIONS, REGIONS, SIDE // REGIONS, 3).mean(axis=(1, 3))
result = {'renderer': f'Cycles {bpy.app.version_string}', 'samples': SAMPLES, 'regions': means.round(5).tolist()}
json.dump(result, open(os.path.join(folder, 'cycles.json'), 'w'))
